"""Kernel arguments, and the huge pages and IOMMU that DPDK and SR-IOV need."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import listed, nearest
from composer.checks.blame import at_value, bare
from composer.checks.features.reading import is_all_read, on_each_role, recorded_names
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import (
    CpuPlan,
    KernelArguments,
    is_literal,
    page_megabytes,
    provisioned_tuning,
)
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role

_ARGUMENTS = [
    "default_hugepagesz", "hugepagesz", "hugepages", "transparent_hugepage", "intel_iommu",
    "amd_iommu", "iommu", "isolcpus", "nohz_full", "rcu_nocbs", "rcu_nocb_poll", "nohz", "tsx",
    "skew_tick", "nosoftlockup", "mitigations", "intel_pstate", "intel_idle.max_cstate",
    "processor.max_cstate", "numa_balancing", "nmi_watchdog", "irqaffinity",
]  # fmt: skip
# The words that each takes, and what is most often meant.
_CHOICES = {
    "intel_iommu": (
        """on off igfx_off intgpu_off forcedac strict sp_off sm_on sm_off ecs_off pasid28
        tboot_noforce nobounce""",
        "intel_iommu=on iommu=pt",
    ),
    "iommu": (
        """off force noforce biomerge panic nopanic merge nomerge soft pt nopt nobypass noagp
        memaper fullflush nofullflush noaperture allowed""",
        "intel_iommu=on iommu=pt",
    ),
    "transparent_hugepage": ("always madvise never", "transparent_hugepage=never"),
    "tsx": ("on off auto", "tsx=on or tsx=off"),
    "nohz": ("on off", "nohz=on, and the CPUs in nohz_full"),
    "mitigations": ("off auto nosmt", "mitigations=off or mitigations=auto"),
}
# In megabytes: x86's, POWER's, and the others of ARM.
_PAGE_SIZES = (2, 1024, 16, 16384, 32, 512, 1 / 16)

KERNEL_ARGUMENTS = Rule(
    "kernel-arguments",
    "warning",
    """An argument in `KernelArgs` is misspelt or lacks its module's name, has a value that the
    kernel does not know, or has run into its neighbour. The kernel ignores it, and the node boots
    without that setting.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ComputeParameters: {KernelArgs: hugepagesz=1G hugepage=32}
    +   ComputeParameters: {KernelArgs: hugepagesz=1G hugepages=32}
    """,
)


@checks(KERNEL_ARGUMENTS)
def malformed_arguments(overcloud: Overcloud) -> Iterator[Problem]:
    return on_each_role(overcloud, _both_stages)


def _both_stages(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    early = provisioned_tuning(overcloud, role).get("KernelArgs")
    for written in filter(None, (early, role.parameter("KernelArgs"))):
        yield from _malformed(KernelArguments(written))


def _malformed(kernel: KernelArguments) -> Iterator[Problem]:
    for name, value in kernel.pairs:
        if fault := _fault(name, value):
            yield at_value(kernel.written, *fault, "warning")
    sizes = [page_megabytes(value) for name, value in kernel.pairs if name == "hugepagesz"]
    if None not in sizes and len({*sizes}) < len(sizes):
        message = "hugepagesz gives one size twice, and the kernel ignores the second count."
        yield at_value(kernel.written, message, "Give each size once.", "warning")
    pages = [(name, value) for name, value in kernel.pairs if name in ("hugepages", "hugepagesz")]
    if [name for name, _ in pages] == ["hugepages", "hugepagesz"]:
        default = kernel.last.get("default_hugepagesz", "2M")
        if page_megabytes(pages[1][1]) not in (None, page_megabytes(default)):
            message = f"hugepages comes before hugepagesz, so it counts pages of {bare(default)}."
            yield at_value(kernel.written, message, "Put the size first.", "warning")


def _meant(name: str) -> str | None:
    """Modules and the initrd take names of their own, so only a near miss counts."""
    documented = recorded_names("kernel_arguments.txt")
    if name in documented:
        return None
    in_modules = [each for each in documented if "_" in name and each.endswith(f".{name}")]
    return listed(in_modules, "or") or nearest(name, _ARGUMENTS, 0.85)


def _fault(name: str, value: str) -> tuple[str, str] | None:
    if re.fullmatch(r"[0-9][0-9,-]*", name):
        return f"A space cuts {name} off its kernel argument.", "Remove the space."
    if name.replace("-", "_") not in _ARGUMENTS:
        meant = _meant(name.replace("-", "_"))
        return (f"The kernel has no argument {bare(name)}.", f"Write {meant}.") if meant else None
    if "=" in value:
        return f"{name} has run into the next kernel argument.", "Put a space between them."
    if name.endswith("hugepagesz") and page_megabytes(value) not in _PAGE_SIZES:
        return f"{bare(value)} is not a size of huge pages.", f"Write {name}=1G or {name}=2M."
    if name == "hugepages" and not re.fullmatch(r"[0-9]+|([0-9]+:[0-9]+,?)+", value):
        return "hugepages is not a number of pages.", "Give the size in hugepagesz."
    if name in _CHOICES and not {*value.split(",")} <= {*_CHOICES[name][0].split()}:
        return f"{name} cannot be {bare(value) or 'empty'}.", f"Write {_CHOICES[name][1]}."
    return None


NFV_REQUIREMENT = Rule(
    "nfv-requirement",
    "warning",
    """A role that is tuned for DPDK or PCI passthrough lacks huge pages, the IOMMU, PMD cores
    or the group of its sockets. It is an error where `OvsDpdkSocketMemory` is malformed, or is more
    than the huge pages hold: Open vSwitch does not start.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        NovaSchedulerDefaultFilters: [ComputeFilter, PciPassthroughFilter]
        ComputeParameters:
          NovaPCIPassthrough: [{vendor_id: '10de', product_id: '1eb8'}]
    -     KernelArgs: hugepagesz=1G hugepages=32
    +     KernelArgs: hugepagesz=1G hugepages=32 intel_iommu=on iommu=pt
    """,
)


@checks(NFV_REQUIREMENT)
def unmet_requirements(overcloud: Overcloud) -> Iterator[Problem]:
    yield from on_each_role(overcloud, _boot)
    yield from on_each_role(overcloud, _socket_memory)


def _boot(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    plan = CpuPlan(overcloud, role)
    kernel, devices = plan.kernel, role.parameter("NovaPCIPassthrough")
    written = plan.first_written or (devices if devices.value and not devices.stock else None)
    # Nodes that are provisioned beforehand may get their arguments then.
    is_whole = is_all_read(overcloud) and not overcloud.has_deployed_servers
    if written is None or any(_malformed(kernel)):
        return
    if role.runs_dpdk and plan.pmd.is_unset and is_all_read(overcloud):
        message = f"{role.name} runs DPDK, but has no OvsPmdCoreList."
        yield at_value(written, message, "Give it a core of each NUMA node.", "warning")
    group = role.parameter("VhostuserSocketGroup")
    if role.runs_dpdk and group.value == "qemu" and group.is_default and is_all_read(overcloud):
        message = f"{role.name} runs DPDK, but Open vSwitch may not open its guests' sockets."
        yield at_value(written, message, "Set VhostuserSocketGroup to hugetlbfs.", "warning")
    if not kernel.pairs and (kernel.written.value or not is_whole):
        return
    sized = [name for name in ("hugepagesz", "default_hugepagesz") if name in kernel.last]
    if kernel.huge_megabytes == 0 and not role.parameter("Hugepages").value:
        fix = "Add default_hugepagesz=1G hugepagesz=1G hugepages=N."
        if role.runs_dpdk:
            yield at_value(
                written,
                f"{kernel.written.name} reserves no hugepages, which DPDK needs.",
                fix,
                "warning",
            )
        elif sized:
            message = f"{kernel.written.name} has {listed(sized)}, but reserves no hugepages."
            yield at_value(written, message, "Add hugepages=N after the size.", "warning")
    passes_devices = "NovaCompute" in role.running and devices.items()
    is_on = "on" in kernel.last.get("intel_iommu", "").split(",") or "amd_iommu" in kernel.last
    if (role.runs_dpdk or passes_devices) and not is_on:
        user = "DPDK" if role.runs_dpdk else "PCI passthrough"
        message = f"{kernel.written.name} does not turn on Intel's IOMMU, which {user} needs."
        fix = "Add intel_iommu=on iommu=pt. On AMD, amd_iommu=on says that none is needed."
        yield at_value(written, message, fix, "warning")


def _socket_memory(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    plan = CpuPlan(overcloud, role)
    given = plan.socket_memory
    if not role.runs_dpdk or not given.value or given.items() or not is_literal(given):
        return
    sizes = [size.strip() for size in str(given.value).strip("'\"").split(",")]
    if not all(re.fullmatch(r"[0-9]{1,9}", size) for size in sizes) or not any(map(int, sizes)):
        message = f"{given.shown} is not an amount of socket memory."
        yield at_value(
            given, message, "Give megabytes for each NUMA node, like 1024,1024.", "error"
        )
        return
    wanted, reserved = sum(map(int, sizes)), plan.kernel.huge_megabytes
    if reserved and wanted > reserved and not role.parameter("Hugepages").value:
        message = f"DPDK is to take {wanted} MB, but the hugepages hold {reserved:.0f} MB."
        yield at_value(given, message, "Reserve more pages, or larger ones.", "error")
