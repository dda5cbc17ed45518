"""The Ceph cluster that the deployment makes: its installer, OSDs and pools."""

import re

from composer.base.document import leaves
from composer.base.record import Record
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value
from composer.templates.names import full_name

CEPHADM, CEPH_ANSIBLE = "cephadm", "ceph-ansible"
# The parameter that names a pool, the one that turns it on with its value, and who must run.
_POOLS = (
    ("NovaRbdPoolName", "NovaEnableRbdBackend", True, "CephMon"),
    ("CinderRbdPoolName", "CinderEnableRbdBackend", True, "CephMon"),
    ("CinderRbdExtraPools", "CinderEnableRbdBackend", True, "CephMon"),
    ("GlanceRbdPoolName", "GlanceBackend", "rbd", "CephMon"),
    ("CinderBackupRbdPoolName", "CinderBackupBackend", "ceph", "CinderBackup"),
    ("GnocchiRbdPoolName", "GnocchiBackend", "rbd", "GnocchiApi"),
)
# The object gateway makes these when it first needs them.
_GATEWAY_POOLS = """.rgw.root default.rgw.control default.rgw.meta default.rgw.log
    default.rgw.buckets.index default.rgw.buckets.data"""


class CephPool(Record):
    name: str
    placement_groups: Value
    copies: Value
    # Whether it is made only once it is used, so that the deploy itself may pass.
    on_demand: bool = False

    @property
    def groups_with_copies(self) -> int:
        return (self.placement_groups.number or 0) * (self.copies.number or 0)


class CephCluster:
    def __init__(self, overcloud: Overcloud) -> None:
        self._overcloud = overcloud
        self.osd_roles = [r for r in overcloud.roles if r.count > 0 and "CephOSD" in r.running]
        self.osd_nodes = sum(role.count for role in self.osd_roles)

    @property
    def installers(self) -> dict[str, str]:
        """Each installer whose templates are in use, with one of its services."""
        found = {}
        for service in sorted(each for each in self._overcloud.running if each.startswith("Ceph")):
            location = self._overcloud.deployment.registry.resolve(full_name(service)).location
            for installer in (CEPHADM, CEPH_ANSIBLE):
                if location and location.in_tree and f"/{installer}/" in location.path:
                    found[installer] = service
        return found

    def option(self, name: str) -> Value | None:
        """An option of ceph.conf, wherever the overrides set it."""
        extra = self._overcloud.parameter("CephAnsibleExtraConfig")
        maps = [extra.part("ceph_conf_overrides"), self._overcloud.parameter("CephConfigOverrides")]
        sections = [part for each in maps for part in (each, each.part("global"), each.part("mon"))]
        entries = (entry for section in sections for entry in section.entries())
        return next((value for key, value in entries if re.sub("[ -]", "_", key) == name), None)

    @property
    def has_own_crush_rules(self) -> bool:
        """Copies may then share a node."""
        names = ("CephCrushRules", "CephAnsibleExtraConfig", "CephConfigOverrides")
        return bool(self._overcloud.parameter(names[0]).value) or any(
            "crush" in str(path)
            for name in names
            for path, _ in leaves(self._overcloud.parameter(name).value)
        )

    def disks(self, role: Role) -> Value:
        if CEPHADM in self.installers:
            return role.parameter("CephOsdSpec")
        own = self._overcloud.parameter(f"{role.name}Parameters").part("CephAnsibleDisksConfig")
        return own if own.value else role.parameter("CephAnsibleDisksConfig")

    @property
    def osds(self) -> int | None:
        """None where the nodes' own disks decide."""
        elsewhere = ("NodeDataLookup", "CephAnsibleExtraConfig")
        if any(
            re.search("device|lvm_vol|auto_disc", str(self._overcloud.parameter(name).value))
            for name in elsewhere
        ):
            return None
        total = 0
        for role in self.osd_roles:
            disks = self.disks(role)
            devices = (
                disks.part("devices").items() or disks.part("data_devices").part("paths").items()
            )
            each = len(devices) * (disks.part("osds_per_device").number or 1)
            each += len(disks.part("lvm_volumes").items())
            if not each or disks.part("osd_auto_discovery").value:
                return None
            total += each * role.count
        return total

    @property
    def default_copies(self) -> Value:
        return self.option("osd_pool_default_size") or self._overcloud.parameter(
            "CephPoolDefaultSize"
        )

    @property
    def pools(self) -> list[CephPool]:
        """Those that are made with a fixed number of placement groups."""
        parameter = self._overcloud.parameter
        groups, copies = parameter("CephPoolDefaultPgNum"), self.default_copies
        pools = {
            word.value: CephPool(word.value, groups, copies)
            for names, switch, wanted, service in _POOLS
            if parameter(switch).value == wanted and service in self._overcloud.running
            for word in parameter(names).words()
        }
        if self.installers.keys() == {CEPH_ANSIBLE} and "CephRgw" in self._overcloud.running:
            for name in _GATEWAY_POOLS.split():
                pools[name] = CephPool(name, groups, copies, on_demand=True)
        listed = [(str(each.part("name").value), each) for each in parameter("CephPools").items()]
        for name, entry in listed or parameter("CephPools").entries():
            own_groups, own_copies = entry.part("pg_num"), entry.part("size")
            pools[name] = CephPool(
                name,
                own_groups if own_groups.value else groups,
                own_copies if own_copies.value else copies,
            )
            scales = str(entry.part("pg_autoscale_mode").value).lower() in ("true", "on")
            if (
                scales
                or entry.part("target_size_ratio").value
                or entry.part("type").value in ("erasure", 3)
            ):
                del pools[name]
        return list(pools.values())
