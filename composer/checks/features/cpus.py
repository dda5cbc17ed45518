"""The CPUs of guests, of DPDK and of the host, against each other."""

from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.wording import nearest
from composer.checks.blame import at_value, blamed
from composer.checks.features.reading import is_all_read, on_each_role
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import CpuPlan, CpuSet, cpu_list, cpu_set, provisioned_tuning
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role

_ISOLATING_PROFILES = ("cpu-partitioning", "realtime", "realtime-virtual-host")
_PLAIN_PROFILES = [
    "balanced", "latency-performance", "network-latency", "network-throughput", "powersave",
    "throughput-performance", "virtual-guest", "virtual-host",
]  # fmt: skip

CPU_SETS = Rule(
    "cpu-sets",
    "error",
    """A list of CPUs is malformed, or two lists that must be apart share a CPU. Nova does not start
    where dedicated and shared CPUs overlap, or beside `NovaVcpuPinSet`. It is a warning where
    guests share a CPU with a PMD thread of DPDK, which never yields it, or OSDs share one with
    either.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        NovaComputeCpuDedicatedSet: 2-19
    -   NovaComputeCpuSharedSet: 0-3
    +   NovaComputeCpuSharedSet: 0-1
    """,
)


@checks(CPU_SETS)
def clashing_sets(overcloud: Overcloud) -> Iterator[Problem]:
    return on_each_role(overcloud, _clashes)


def _clashes(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    plan = CpuPlan(overcloud, role)
    for each in plan.sets:
        if each.is_malformed:
            message = f"{each.label} is not a list of CPUs."
            fix = "Write numbers and rising ranges with commas between them, like 2-19,22."
            yield at_value(each.written, message, fix, "error")
    if "NovaCompute" not in role.running:
        return
    if plan.pinned.cpus and plan.dedicated.cpus:
        message = f"Puppet refuses {plan.pinned.label} beside {plan.dedicated.label}."
        yield at_value(plan.pinned.written, message, f"Remove {plan.pinned.label}.", "error")
    starved = "guests compete with a thread that never yields"
    apart: list[tuple[CpuSet, CpuSet, str, Severity]] = [
        (plan.shared, plan.dedicated, "nova-compute does not start", "error"),
        (plan.pmd, plan.dedicated, starved, "warning"),
        (plan.pmd, plan.pinned, starved, "warning"),
        (plan.pmd, plan.shared, starved, "warning"),
        (plan.lcores, plan.pmd, "Open vSwitch's other threads hold up packets", "warning"),
        (plan.lcores, plan.dedicated, "Open vSwitch interrupts pinned guests", "warning"),
        (plan.lcores, plan.pinned, "Open vSwitch interrupts pinned guests", "warning"),
        (plan.osds, plan.dedicated, "Ceph interrupts pinned guests", "warning"),
        (plan.osds, plan.pmd, "Ceph holds up packets", "warning"),
    ]
    for one, other, outcome, severity in apart:
        if both := one.cpus & other.cpus:
            message = f"{one.label} and {other.label} both have {cpu_list(both)}, so {outcome}."
            fix = "Give each CPU to one of them."
            yield at_value(blamed(one.written, other.written), message, fix, severity)


CPU_ISOLATION = Rule(
    "cpu-isolation",
    "warning",
    """`IsolCpusList` and `isolcpus` in `KernelArgs` differ, leave out CPUs of PMD threads or pinned
    guests, or take in those of the host. The deploy succeeds, and packets are lost under load. It
    is an error where the tuned profile cannot isolate CPUs: Ansible stops there.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeParameters:
          TunedProfileName: cpu-partitioning
          IsolCpusList: 2-15
    -     KernelArgs: isolcpus=4-15
    +     KernelArgs: isolcpus=2-15
    """,
)


@checks(CPU_ISOLATION)
def wrong_isolation(overcloud: Overcloud) -> Iterator[Problem]:
    yield from on_each_role(overcloud, _isolation)
    yield from on_each_role(overcloud, _profile)
    yield from on_each_role(overcloud, _against_provisioning)


def _against_provisioning(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    for name, given in provisioned_tuning(overcloud, role).items():
        if name.endswith("List"):
            early, late = cpu_set(given), cpu_set(role.parameter(name))
            if late.cpus and early.cpus != late.cpus and (early.cpus or early.is_malformed):
                message = f"{given.name} differs from {name}, which replaces it in the deploy."
                yield at_value(given, message, "Name the same CPUs in both.", "warning")


def _isolation(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    plan = CpuPlan(overcloud, role)
    tuned, kernel = plan.isolated_by_tuned, plan.isolated_by_kernel
    if tuned.cpus and kernel.cpus and tuned.cpus != kernel.cpus:
        message = (
            f"{kernel.label} and {tuned.label} differ in {cpu_list(tuned.cpus ^ kernel.cpus)}."
        )
        yield at_value(kernel.written, message, "Isolate the same CPUs in both.", "warning")
        return
    isolated = tuned if tuned.cpus else kernel
    if not isolated.cpus:
        return
    busy = (plan.pmd, plan.dedicated, plan.pinned)
    for each in busy:
        if exposed := each.cpus - isolated.cpus:
            message = (
                f"{each.label} has {cpu_list(exposed)}, which {isolated.label} does not isolate."
            )
            yield at_value(each.written, message, "Isolate them, or use other CPUs.", "warning")
    # The kernel balances no load across isolcpus; under tuned alone it still does.
    floating = [(plan.lcores, isolated), *([] if plan.pinned.cpus else [(plan.shared, kernel)])]
    for each, by in floating:
        if stuck := (each.cpus & by.cpus).difference(*(other.cpus for other in busy)):
            message = f"{each.label} has {cpu_list(stuck)}, which {by.label} takes from the host."
            yield at_value(each.written, message, "Use CPUs that are not isolated.", "warning")
    if 0 in isolated.cpus:
        message = f"{isolated.label} isolates CPU 0, which the kernel needs for its own work."
        yield at_value(isolated.written, message, "Leave the first core to the host.", "warning")


def _profile(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    plan = CpuPlan(overcloud, role)
    profile = plan.profile
    if role.parameter("TunedCustomProfile").value or not isinstance(profile.value, str):
        return
    known = (*_ISOLATING_PROFILES, *_PLAIN_PROFILES)
    isolated = plan.isolated_by_tuned
    # Nodes that are provisioned beforehand may be tuned then.
    is_whole = is_all_read(overcloud) and not overcloud.has_deployed_servers
    if profile.value not in known and (meant := nearest(profile.value, known, 0.88)):
        yield at_value(
            profile, f"tuned has no profile {profile.shown}.", f"Write {meant}.", "warning"
        )
    elif isolated.cpus and profile.value in _PLAIN_PROFILES and overcloud.is_certain(profile):
        message = f"The tuned profile {profile.value} cannot isolate the CPUs of {isolated.label}."
        severity: Severity = "error" if "Tuned" in role.running and not profile.stock else "warning"
        fix = f"Set {profile.name} to cpu-partitioning."
        yield at_value(blamed(profile, isolated.written), message, fix, severity)
    elif profile.value in _ISOLATING_PROFILES and isolated.is_unset and is_whole:
        written = plan.first_written
        if written and (plan.pmd.cpus or plan.dedicated.cpus or plan.isolated_by_kernel.cpus):
            message = f"The tuned profile {profile.value} has no CPUs to isolate."
            yield at_value(written, message, "Set IsolCpusList for the role.", "warning")
