"""What the services behind the templates take, by release."""

from composer.base.record import Record
from composer.templates.releases import Release
from composer.templates.releases.columns import Columns

# The classes in nova/scheduler/filters and nova/scheduler/weights, at the end of each branch.
_LASTING_FILTERS = frozenset(
    [
        "AggregateImagePropertiesIsolation", "AggregateInstanceExtraSpecsFilter",
        "AggregateIoOpsFilter", "AggregateMultiTenancyIsolation", "AggregateNumInstancesFilter",
        "AggregateTypeAffinityFilter", "AllHostsFilter", "AvailabilityZoneFilter",
        "ComputeCapabilitiesFilter", "ComputeFilter", "DifferentHostFilter",
        "ImagePropertiesFilter", "IoOpsFilter", "IsolatedHostsFilter", "JsonFilter",
        "MetricsFilter", "NUMATopologyFilter", "NumInstancesFilter", "PciPassthroughFilter",
        "SameHostFilter", "ServerGroupAffinityFilter", "ServerGroupAntiAffinityFilter",
        "SimpleCIDRAffinityFilter",
    ]
)  # fmt: skip
_USSURI_FILTERS = _LASTING_FILTERS | {
    *("AggregateCoreFilter", "AggregateDiskFilter", "AggregateRamFilter", "RetryFilter")
}
_STEIN_FILTERS = _USSURI_FILTERS | {"CoreFilter", "DiskFilter", "RamFilter"}
EVERY_FILTER = _STEIN_FILTERS | {"ExactCoreFilter", "ExactDiskFilter", "ExactRamFilter"}
_QUEENS_WEIGHERS = frozenset(
    [
        "all_weighers", "affinity.ServerGroupSoftAffinityWeigher",
        "affinity.ServerGroupSoftAntiAffinityWeigher", "compute.BuildFailureWeigher",
        "disk.DiskWeigher", "io_ops.IoOpsWeigher", "metrics.MetricsWeigher", "pci.PCIWeigher",
        "ram.RAMWeigher",
    ]
)  # fmt: skip
_ROCKY_WEIGHERS = _QUEENS_WEIGHERS | {"cpu.CPUWeigher"}


class FeatureFacts(Record):
    scheduler_filters: frozenset[str]
    scheduler_weighers: frozenset[str]
    # The major versions of Red Hat Ceph Storage whose images the release's installers run.
    red_hat_ceph: tuple[str, ...]
    # Whether ceph-ansible reads osd_scenario.
    has_osd_scenarios: bool = True
    # Whether CephConfigOverrides is sure to put all but a few sections' names under [global].
    has_fixed_ceph_sections: bool = False
    # Whether a node's UUID is sure to be put in lower case before ceph-ansible's data is looked up.
    lowers_node_uuids: bool = False


_FEATURES = Columns(
    FeatureFacts(EVERY_FILTER, _QUEENS_WEIGHERS, red_hat_ceph=("3",)),
    rocky={"scheduler_filters": _STEIN_FILTERS, "scheduler_weighers": _ROCKY_WEIGHERS},
    stein={"red_hat_ceph": ("4",), "has_osd_scenarios": False},
    train={
        "scheduler_filters": _USSURI_FILTERS,
        "has_fixed_ceph_sections": True,
        "lowers_node_uuids": True,
    },
    ussuri={"scheduler_weighers": _ROCKY_WEIGHERS | {"cross_cell.CrossCellWeigher"}},
    victoria={"scheduler_filters": _LASTING_FILTERS},
    wallaby={"red_hat_ceph": ("4", "5", "6", "7")},
)


def features_of(release: Release) -> FeatureFacts:
    return _FEATURES.row(release.name, release.red_hat)
