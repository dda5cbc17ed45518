"""How a role's nodes share out their CPUs, and the kernel arguments that they boot with."""

import itertools
import re
from collections.abc import Iterable

from composer.base.record import Record
from composer.base.scalars import whole_number
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Origin, Value

# The most that Red Hat's kernels support.
_MOST_CPUS = 8192
_PLAYBOOK_VARIABLES = {
    "kernel_args": "KernelArgs",
    "tuned_profile": "TunedProfileName",
    "tuned_isolated_cores": "IsolCpusList",
    "pmd": "OvsPmdCoreList",
    "lcore": "OvsDpdkCoreList",
    "socket_mem": "OvsDpdkSocketMemory",
}
_OSD_CPUS = "ceph_osd_docker_cpuset_cpus"
_MEGABYTES = {"": 2**-20, "k": 2**-10, "m": 1, "g": 2**10}


def setting_of(role: Role, parameter: str, *hiera_keys: str) -> Value:
    """The role's value of a parameter, unless ExtraConfig replaces the key that it fills."""
    replacing = (role.hiera[key] for key in hiera_keys if key in role.hiera)
    return next(replacing, role.parameter(parameter))


def provisioned_tuning(overcloud: Overcloud, role: Role) -> dict[str, Value]:
    """What the baremetal file gives the stock playbooks, by the parameter that means the same."""
    entries = (
        each.entry for each in overcloud.deployment.provisioning.roles if each.name == role.name
    )
    return {
        _PLAYBOOK_VARIABLES[name]: Value(name, given.value, (Origin(*given.place, stock=False),))
        for entry in entries
        for playbook in entry.part("ansible_playbooks").items()
        if "cli-overcloud-" in (playbook.text("playbook") or "")
        for name, given in playbook.part("extra_vars").entries().items()
        if name in _PLAYBOOK_VARIABLES and given.value
    }


def is_literal(value: Value) -> bool:
    """False where the deploy, hiera, Ansible or tuned fills in a part."""
    return value.known and not re.search(r"[%$]\{|\{\{", str(value.value))


class CpuSet(Record):
    label: str
    written: Value
    # Empty where it is not set, not known or malformed.
    cpus: frozenset[int] = frozenset()
    is_malformed: bool = False

    @property
    def is_unset(self) -> bool:
        return self.written.value in (None, "", [], [""])


def cpu_set(written: Value, label: str = "") -> CpuSet:
    """Reads lists like `2-19,^8`."""
    empty = CpuSet(label or written.name, written)
    if empty.is_unset or not is_literal(written):
        return empty
    items = [each.value for each in written.items()] or [written.value]
    chosen: dict[bool, set[int]] = {True: set(), False: set()}
    for word in filter(None, (each.strip() for each in ",".join(map(str, items)).split(","))):
        found = re.fullmatch(r"([\^!]?) *([0-9]{1,4})(?: *- *([0-9]{1,4}))?", word)
        if not found or not int(found[2]) <= int(found[3] or found[2]) < _MOST_CPUS:
            return empty._replace(is_malformed=True)
        chosen[not found[1]].update(range(int(found[2]), int(found[3] or found[2]) + 1))
    return empty._replace(cpus=frozenset(chosen[True] - chosen[False]))


def cpu_list(cpus: Iterable[int]) -> str:
    groups = itertools.groupby(enumerate(sorted(cpus)), lambda pair: pair[1] - pair[0])
    runs = ([cpu for _, cpu in group] for _, group in groups)
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def page_megabytes(size: str) -> float | None:
    found = re.fullmatch(r"([0-9]{1,12})([kmg]?)i?b?", size.lower())
    return int(found[1]) * _MEGABYTES[found[2]] if found else None


class KernelArguments:
    def __init__(self, written: Value) -> None:
        self.written = written
        text = self.written.value
        words = text.split() if isinstance(text, str) and is_literal(self.written) else []
        self.pairs = [(name, value) for name, _, value in (word.partition("=") for word in words)]
        self.last = dict(self.pairs)

    def cpus(self, name: str) -> CpuSet:
        text = re.sub(r"\b(nohz|domain|managed_irq),", "", self.last.get(name, "")).strip("\"'")
        # Strides, and the kernel's word for its last CPU, depend on the machine.
        known = "" if re.search(r"[:N]|all", text) else text
        found = cpu_set(self.written._replace(value=known), f"{name} in {self.written.name}")
        return found._replace(cpus=frozenset(), is_malformed=True) if "^" in text else found

    @property
    def huge_megabytes(self) -> float | None:
        """The memory in huge pages. None if a size or count is not plain."""
        size, total = page_megabytes(self.last.get("default_hugepagesz", "2M")), 0.0
        for name, value in self.pairs:
            if name == "hugepagesz":
                size = page_megabytes(value)
            elif name == "hugepages":
                if size is None or (pages := whole_number(value)) is None:
                    return None
                total += size * pages
        return total


class CpuPlan:
    """What the deploy leaves unset stays as provisioning made it."""

    def __init__(self, overcloud: Overcloud, role: Role) -> None:
        provisioned = provisioned_tuning(overcloud, role)

        def written(parameter: str, *hiera_keys: str) -> Value:
            given = setting_of(role, parameter, *hiera_keys)
            return given if given.value else provisioned.get(parameter, given)

        def read(parameter: str, *hiera_keys: str) -> CpuSet:
            return cpu_set(written(parameter, *hiera_keys))

        self.kernel = KernelArguments(written("KernelArgs"))
        self.socket_memory = written("OvsDpdkSocketMemory", "vswitch::dpdk::socket_mem")
        self.profile = role.parameter("TunedProfileName")
        if not role.parameter("IsolCpusList").value:
            self.profile = provisioned.get("TunedProfileName", self.profile)
        self.dedicated = read("NovaComputeCpuDedicatedSet", "nova::compute::cpu_dedicated_set")
        self.shared = read("NovaComputeCpuSharedSet", "nova::compute::cpu_shared_set")
        self.pinned = read("NovaVcpuPinSet", "nova::compute::vcpu_pin_set")
        self.pmd = read("OvsPmdCoreList", "vswitch::dpdk::pmd_core_list")
        self.lcores = read("OvsDpdkCoreList", "vswitch::dpdk::host_core_list")
        self.isolated_by_tuned = read("IsolCpusList")
        self.isolated_by_kernel = self.kernel.cpus("isolcpus")
        osds = role.parameter("CephAnsibleExtraConfig").part(_OSD_CPUS)
        self.osds = cpu_set(osds if "CephOSD" in role.running else osds.part(""), _OSD_CPUS)
        if not role.runs_dpdk:
            self.pmd, self.lcores = (
                CpuSet(each.label, each.written._replace(value=None))
                for each in (self.pmd, self.lcores)
            )

    @property
    def sets(self) -> list[CpuSet]:
        guests = [self.dedicated, self.shared, self.pinned]
        kernel = [self.isolated_by_kernel, *map(self.kernel.cpus, ("nohz_full", "rcu_nocbs"))]
        return [*guests, self.pmd, self.lcores, self.isolated_by_tuned, *kernel]

    @property
    def first_written(self) -> Value | None:
        """A sign that the site has set about tuning the role."""
        written = (self.kernel.written, *(each.written for each in self.sets))
        return next((each for each in written if each.value and not each.stock), None)
