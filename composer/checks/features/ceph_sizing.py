"""Ceph's pools against the nodes and disks that must hold them."""

from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.wording import counted
from composer.checks.blame import at_value, blamed
from composer.checks.features.reading import is_all_read
from composer.checks.rule import Problem, checks
from composer.overcloud.ceph import CEPHADM, CephCluster
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value

# Ceph's mon_max_pg_per_osd, and the fewest OSDs that the monitors reckon with.
_GROUPS_PER_OSD = 250
_FEWEST_OSDS = 3

CEPH_COPIES = Rule(
    "ceph-copies",
    "error",
    """A pool keeps more copies than there are nodes with OSDs, and Ceph puts each copy on another
    node. With too few for `min_size` all reads and writes hang. Otherwise it is a warning: the
    cluster stays degraded.""",
    """
      $ compose-env check --release wallaby -e /usr/share/openstack-tripleo-heat-templates/environments/cephadm/cephadm.yaml -e site.yaml
      # site.yaml
      parameter_defaults:
        CephPoolDefaultSize: 3
    -   CephStorageCount: 1
    +   CephStorageCount: 3
    """,  # noqa: E501
)


def _counts(overcloud: Overcloud) -> list[Value]:
    roles = (role for role in overcloud.roles if "CephOSD" in role.running)
    return [overcloud.parameter(f"{role.name}Count") for role in roles]


@checks(CEPH_COPIES)
def too_many_copies(overcloud: Overcloud) -> Iterator[Problem]:
    cluster = CephCluster(overcloud)
    if "CephMon" not in overcloud.running or not overcloud.counts_are_known:
        return
    nodes = cluster.osd_nodes
    if nodes == 0:
        disks = map(overcloud.parameter, ("CephAnsibleDisksConfig", "CephOsdSpec"))
        if is_all_read(overcloud):
            message = "Ceph has monitors, but no role with nodes runs CephOSD."
            fix = "Give nodes to CephStorage, or to a hyperconverged role."
            yield at_value(blamed(*_counts(overcloud), *disks), message, fix, "warning")
        return
    if cluster.has_own_crush_rules:
        return
    for given in {each.copies.locate(): each.copies for each in cluster.pools}.values():
        copies = given.number or 0
        if copies <= nodes:
            continue
        fewest = (cluster.option("osd_pool_default_min_size") or given.part("")).number
        hangs = nodes < (fewest or copies - copies // 2)
        outcome = "reads and writes hang" if hangs else "the cluster stays degraded"
        message = f"Ceph is to keep {copies} copies on {counted(nodes, 'node')}, so {outcome}."
        fix = f"Add nodes with OSDs, or set CephPoolDefaultSize and each pool's size to {nodes}."
        # A cluster that was made beforehand has settings of its own.
        is_sure = hangs and not (given.stock and overcloud.parameter("DeployedCeph").value)
        yield at_value(
            blamed(given, *_counts(overcloud)), message, fix, None if is_sure else "warning"
        )


CEPH_PLACEMENT_GROUPS = Rule(
    "ceph-placement-groups",
    "error",
    """The pools' placement groups, times their copies, come to more than `mon_max_pg_per_osd` for
    each OSD, so the monitors refuse to make the last pools. It is a warning where the numbers are
    TripleO's defaults, where only the pools that the object gateway makes later do not fit, and
    under cephadm.""",
    """
      $ compose-env check --release train -e /usr/share/openstack-tripleo-heat-templates/environments/ceph-ansible/ceph-ansible.yaml -e site.yaml
      # site.yaml
      parameter_defaults:
        CephStorageCount: 3
        CephAnsibleDisksConfig: {devices: [/dev/sdb]}
    -   CephPoolDefaultPgNum: 256
    +   CephPoolDefaultPgNum: 32
    """,  # noqa: E501
)


@checks(CEPH_PLACEMENT_GROUPS)
def too_many_placement_groups(overcloud: Overcloud) -> Iterator[Problem]:
    cluster = CephCluster(overcloud)
    if "CephMon" not in overcloud.running or not overcloud.counts_are_known:
        return
    osds, raised = cluster.osds, cluster.option("mon_max_pg_per_osd")
    limit = raised.number if raised else _GROUPS_PER_OSD
    if not osds or not limit:
        return
    pools = sorted(cluster.pools, key=lambda pool: -(pool.placement_groups.number or 0))
    total = sum(pool.groups_with_copies for pool in pools)
    most = limit * max(osds, _FEWEST_OSDS)
    if total <= most:
        return
    groups = [pool.placement_groups for pool in pools]
    culprit = blamed(*groups, *map(cluster.disks, cluster.osd_roles))
    severity: Severity = "error"
    fits_at_first = sum(pool.groups_with_copies for pool in pools if not pool.on_demand) <= most
    if fits_at_first or all(each.stock for each in groups) or CEPHADM in cluster.installers:
        severity = "warning"
    message = (
        f"With their copies, {counted(len(pools), 'pool')} have {total} placement groups, "
        f"but Ceph allows {most} on {counted(osds, 'OSD')}."
    )
    fix = "Lower CephPoolDefaultPgNum or the pg_num of CephPools, or add disks."
    if fits_at_first:
        fix = "List the object gateway's pools in CephPools with a small pg_num, or add disks."
    yield at_value(culprit, message, fix, severity)


@checks(CEPH_PLACEMENT_GROUPS)
def more_placed_than_made(overcloud: Overcloud) -> Iterator[Problem]:
    for pool in overcloud.parameter("CephPools").items():
        groups, placed = pool.part("pg_num").number, pool.part("pgp_num").number
        if groups and placed and placed > groups:
            message = f"Ceph refuses a pgp_num of {placed} in a pool of {groups} placement groups."
            yield at_value(pool.part("pgp_num"), message, "Make the two equal.")
