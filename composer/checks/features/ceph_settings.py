"""Ceph's keys and identifiers, the maps that its installers read, and external clusters."""

import base64
import re
from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed
from composer.checks.blame import at_key, at_value, bare, blamed
from composer.checks.features.reading import is_all_read, misspelt_keys, with_role_values
from composer.checks.features.releases import features_of
from composer.checks.rule import Problem, checks
from composer.overcloud.ceph import CEPH_ANSIBLE, CEPHADM, CephCluster
from composer.overcloud.cpus import is_literal
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value

_KEYS = ("Admin", "Client", "ManilaClient", "Mds", "Mon", "Rgw")
_SECTIONS = ("global", "mon", "mgr", "osd", "mds", "client")
_DISK_VARIABLES = [
    "devices", "dedicated_devices", "bluestore_wal_devices", "lvm_volumes", "osd_scenario",
    "osd_objectstore", "osds_per_device", "osd_auto_discovery", "dmcrypt",
]  # fmt: skip
_ANSIBLE_VARIABLES = [
    *_DISK_VARIABLES,
    *[
        "is_hci", "ceph_conf_overrides", "ceph_osd_docker_cpu_limit",
        "ceph_osd_docker_memory_limit", "ceph_osd_docker_cpuset_cpus",
        "ceph_osd_docker_cpuset_mems", "ceph_osd_numactl_opts", "crush_rules", "crush_rule_config",
        "create_crush_tree",
    ],
]  # fmt: skip
_OPTIONS = [
    "mon_max_pg_per_osd", "osd_recovery_op_priority", "osd_recovery_max_active",
    "osd_max_backfills", "osd_crush_chooseleaf_type", "max_open_files",
]  # fmt: skip
_POOL_KEYS = [
    "name", "pg_num", "pgp_num", "size", "min_size", "application", "rule_name", "type",
    "erasure_profile", "expected_num_objects", "pg_autoscale_mode", "target_size_ratio",
]  # fmt: skip
_OSD_SPEC_KEYS = [
    "data_devices", "db_devices", "wal_devices", "journal_devices", "data_directories", "encrypted",
    "osds_per_device", "objectstore", "db_slots", "wal_slots", "block_db_size", "block_wal_size",
    "journal_size", "filter_logic", "unmanaged", "crush_device_class", "osd_id_claims",
    "preview_only", "extra_container_args", "data_allocate_fraction", "method", "config",
]  # fmt: skip
_DEVICE_FILTERS = ("all", "limit", "model", "paths", "rotational", "size", "vendor", "actuators")

CEPH_IDENTITY = Rule(
    "ceph-identity",
    "error",
    """An FSID is no UUID, a key is not one that `ceph-authtool` makes, or a monitor's address is
    malformed. Ceph or libvirt refuses it half way through the deploy. An external cluster needs its
    FSID, monitors and client key: without them the client makes up values that match nothing.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   CephClusterFSID: 4b5c8c0a-ff60-454b-a1b4
    +   CephClusterFSID: 4b5c8c0a-ff60-454b-a1b4-9747aa737d19
    """,
)


def _texts(*values: Value) -> Iterator[Value]:
    return (each for each in values if each.value and not each.stock and is_literal(each))


@checks(CEPH_IDENTITY)
def malformed_identities(overcloud: Overcloud) -> Iterator[Problem]:
    """Sites keep placeholders in git, and the real values in a later file."""
    deployment = overcloud.deployment
    for problem in _identities(overcloud):
        setting = deployment.setting(problem.key)
        is_replaced = setting and deployment.may_override(setting.layer)
        may_be_placeholder = is_replaced or deployment.may_be_withheld(problem.key)
        yield problem._replace(severity="note") if may_be_placeholder else problem


def _identities(overcloud: Overcloud) -> Iterator[Problem]:
    clusters = overcloud.parameter("CephExternalMultiConfig").items()
    for fsid in _texts(overcloud.parameter("CephClusterFSID"), *(c.part("fsid") for c in clusters)):
        if not re.fullmatch(
            r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", str(fsid.value).lower()
        ):
            fix = "Use what `ceph fsid` prints, or `uuidgen` for a new cluster."
            yield at_value(fsid, f"The FSID in {fsid.name} is not a UUID.", fix)
    keyrings = [overcloud.parameter("CephExtraKeys"), *(each.part("keys") for each in clusters)]
    keys = [overcloud.parameter(f"Ceph{name}Key") for name in _KEYS]
    for key in _texts(*keys, *(item.part("key") for each in keyrings for item in each.items())):
        message = f"The key in {key.name} is not a CephX key."
        fix = "Copy it from the keyring, or make one with `ceph-authtool --gen-print-key`."
        if not re.fullmatch(r"[A-Za-z0-9+/]{38}==", str(key.value).strip()):
            yield at_value(key, message, fix)
        # A key starts with its cipher, the time when it was made, and its length.
        elif not re.match(rb"\x01\0.{8}\x10\0", base64.b64decode(key.value), re.DOTALL):
            yield at_value(key, message, fix, "warning")
    monitors = [each.part("external_cluster_mon_ips") for each in clusters]
    for given in _texts(overcloud.parameter("CephExternalMonHost"), *monitors):
        for word in given.words():
            if re.fullmatch(r"[0-9.]+(/[0-9]{2})?", word.value) and word.address is None:
                message = f"{word.shown} is not the address of a Ceph monitor."
                yield at_value(word, message, "List addresses, with commas between them.")


@checks(CEPH_IDENTITY)
def incomplete_external_clusters(overcloud: Overcloud) -> Iterator[Problem]:
    clusters = overcloud.parameter("CephExternalMultiConfig").items()
    for cluster in clusters:
        needed = ("cluster", "fsid", "external_cluster_mon_ips", "keys")
        if absent := [name for name in needed if not cluster.part(name).value]:
            message = f"A cluster of CephExternalMultiConfig lacks {listed(absent)}."
            yield at_value(cluster, message, "Add what its administrator gave you.")
    if "CephExternal" not in overcloud.running or clusters or not is_all_read(overcloud):
        return
    given = [
        overcloud.parameter(f"Ceph{n}") for n in ("ExternalMonHost", "ClusterFSID", "ClientKey")
    ]
    withheld = overcloud.deployment.may_be_withheld
    if absent := [each.name for each in given if not each.value and not withheld(each.name)]:
        message = f"The external Ceph cluster cannot be reached without {listed(absent)}."
        fix = "Set what its administrator gave you."
        yield at_key(blamed(*given), message, fix, "warning")._replace(key=absent[0])


CEPH_MAP = Rule(
    "ceph-map",
    "error",
    """`CephPools`, `CephAnsibleDisksConfig`, `CephOsdSpec` or another of Ceph's maps is not in the
    form that the installer reads. A key that is misspelt, or that belongs in another map, is lost
    in silence: that is a warning.""",
    """
      $ compose-env check --release train -e /usr/share/openstack-tripleo-heat-templates/environments/ceph-ansible/ceph-ansible.yaml -e site.yaml
      # site.yaml
      parameter_defaults:
        CephStorageCount: 3
        CephPoolDefaultPgNum: 32
        CephAnsibleDisksConfig:
    -     devices: /dev/sdb
    +     devices: [/dev/sdb]
    """,  # noqa: E501
)


@checks(CEPH_MAP)
def malformed_pools(overcloud: Overcloud) -> Iterator[Problem]:
    pools = overcloud.parameter("CephPools")
    declared = overcloud.parameters.declarations("CephPools")
    if pools.entries() and any(each.default == [] for each in declared):
        fix = "Write a list, like [{name: volumes, pg_num: 64, application: rbd}]."
        yield at_key(pools, f"CephPools cannot be a map in {overcloud.release.label}.", fix)
    for pool in pools.items():
        if not pool.part("name").value:
            yield at_value(
                pool, "A pool of CephPools has no name.", "Write it like {name: volumes}."
            )
        else:
            yield from misspelt_keys(pool, _POOL_KEYS)
            yield from _placement(overcloud, pool)
    for key in overcloud.parameter("CephExtraKeys").items():
        if absent := [name for name in ("name", "caps") if not key.part(name).value]:
            message = f"An entry of CephExtraKeys lacks {listed(absent)}."
            yield at_value(key, message, "Give each a name, caps, key and mode.")


def _placement(overcloud: Overcloud, pool: Value) -> Iterator[Problem]:
    copies, fewest = pool.part("size").number, pool.part("min_size")
    if copies and (fewest.number or 0) > copies:
        message = f"Ceph refuses a min_size of {fewest.number} in a pool of size {copies}."
        yield at_value(fewest, message, "Make it no more than the size.")
    lists = (
        overcloud.parameter("CephCrushRules"),
        overcloud.parameter("CephAnsibleExtraConfig").part("crush_rules"),
    )
    rules = [str(rule.part("name").value) for each in lists for rule in each.items()]
    rule = pool.part("rule_name")
    # Without rules in the files, they may have been made by hand.
    if rules and rule.value and is_literal(rule) and rule.value not in (*rules, "replicated_rule"):
        fix = did_you_mean(str(rule.value), rules, f"Use {listed(map(bare, rules), 'or')}.")
        yield at_value(rule, f"The deploy makes no CRUSH rule {rule.shown}.", fix, "warning")


@checks(CEPH_MAP)
def malformed_disks(overcloud: Overcloud) -> Iterator[Problem]:
    by_node = [node for _, node in overcloud.parameter("NodeDataLookup").entries()]
    for disks in (*with_role_values(overcloud, "CephAnsibleDisksConfig"), *by_node):
        yield from misspelt_keys(disks, _DISK_VARIABLES)
        yield from _devices(disks.part("devices"), disks.part("dedicated_devices"))
        yield from _scenario(overcloud, disks)
        for volume in disks.part("lvm_volumes").items():
            yield from _volume(volume)
    for spec in with_role_values(overcloud, "CephOsdSpec"):
        yield from misspelt_keys(spec, _OSD_SPEC_KEYS, "error")
        for key, given in spec.entries():
            if key in _OSD_SPEC_KEYS[:4]:
                yield from _selection(key, given)
            elif key in _DISK_VARIABLES and key not in _OSD_SPEC_KEYS:
                message = (
                    f"{key} is a variable of ceph-ansible, which cephadm refuses in CephOsdSpec."
                )
                yield at_key(given, message, "Write it like data_devices: {paths: [/dev/sdb]}.")
        yield from _devices(*(spec.part(key).part("paths") for key in _OSD_SPEC_KEYS[:2]))


@checks(CEPH_MAP)
def disks_of_no_node(overcloud: Overcloud) -> Iterator[Problem]:
    """Puppet's data is looked up in both cases, but ceph-ansible's only in one."""
    nodes = overcloud.parameter("NodeDataLookup").entries()
    if not nodes or CEPH_ANSIBLE not in CephCluster(overcloud).installers:
        return
    for key, data in nodes:
        if data.stock or not any(data.part(name).value for name in _DISK_VARIABLES):
            continue
        if not re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", key.lower()):
            message = "This key of NodeDataLookup is no UUID, so no node gets its disks."
            yield at_key(data, message, "Use what `dmidecode -s system-uuid` prints.", "warning")
        elif key != key.lower() and features_of(overcloud.release).lowers_node_uuids:
            message = "A node's UUID is looked up in lower case, so no node gets these disks."
            yield at_key(data, message, "Write this key in lower case.", "warning")


def _volume(volume: Value) -> Iterator[Problem]:
    if not volume.part("data").value:
        yield at_value(volume, "An entry of lvm_volumes has no data.", "Name its volume there.")
        return
    for use in ("data", "db", "wal", "journal"):
        named, group = volume.part(use), volume.part(f"{use}_vg")
        is_path = str(named.value).startswith("/")
        if not named.value or not is_literal(named):
            continue
        if is_path and group.value:
            message = f"ceph-ansible joins {use}_vg and {use}, so {use} cannot be a path."
            yield at_value(named, message, "Give the volume's name alone.")
        elif not group.value and "/" not in str(named.value):
            message = f"This {use} is no path, and no {use}_vg names its volume group."
            yield at_value(named, message, f"Add {use}_vg, or write the disk's whole path.")


def _selection(name: str, given: Value) -> Iterator[Problem]:
    if given.value and not isinstance(given.value, dict):
        yield at_key(
            given, f"{name} must be a map of filters.", "Write it like {paths: [/dev/sdb]}."
        )
    for key, value in given.entries():
        if key not in _DEVICE_FILTERS:
            fix = did_you_mean(key, _DEVICE_FILTERS, f"Use {listed(_DEVICE_FILTERS, 'or')}.")
            yield at_key(value, f"cephadm cannot select disks by {bare(key)}.", fix)
    chosen = {key for key, value in given.entries() if value.value not in (None, [])}
    if not chosen or not chosen <= {*_DEVICE_FILTERS}:
        return
    ways = [key for key in ("all", "paths") if given.part(key).value]
    ways += sorted(chosen - {"all", "paths", "limit"})[:1]
    if len(ways) > 1:
        yield at_key(given, f"cephadm refuses {ways[0]} beside {ways[1]} in {name}.", "Keep one.")
    elif not ways:
        yield at_key(given, f"{name} selects no disks.", "Add paths, or a filter such as size.")
    elif ways == ["all"] and name != "data_devices":
        message = f"cephadm takes all only for data_devices, not for {name}."
        yield at_key(given, message, "Give paths, or a filter such as rotational.")


def _devices(data: Value, dedicated: Value) -> Iterator[Problem]:
    for given in (data, dedicated):
        if given.value and not isinstance(given.value, list) and is_literal(given):
            message = f"{given.inside[-1]} must be a list of disks."
            yield at_key(given, message, "Write it like [/dev/sdb, /dev/sdc].")
    seen = set()
    for disk in (*data.items(), *dedicated.items()):
        # cephadm takes a path with its device class as a map.
        if isinstance(disk.value, dict) and disk.inside[-2] != "paths":
            message = f"{disk.inside[-2]} takes paths, but this entry is a map."
            yield at_value(disk, message, "List logical volumes under lvm_volumes.")
        if not isinstance(disk.value, str) or not is_literal(disk):
            continue
        if doubled := re.search(r"/(dev/dev|disk/by-\w+/(dev/)?disk)/", disk.value):
            message = f"This path has {doubled[1]} in it, and so names no disk."
            yield at_value(disk, message, "Write each folder once.")
        elif re.search(r"^dev/|^[sv]d[a-z]+$|^nvme\w+$|\s|,/", disk.value):
            yield at_value(
                disk, f"{disk.shown} is not the path of a disk.", "Write it like /dev/sdb."
            )
        elif disk.value in seen:
            message = f"{disk.shown} already holds the data of an OSD."
            yield at_value(disk, message, "Name each disk once.", "warning")
        if disk.inside[:-1] == data.inside:
            seen.add(disk.value)


def _scenario(overcloud: Overcloud, disks: Value) -> Iterator[Problem]:
    allowed: dict[str, tuple[str, ...]] = {"osd_objectstore": ("bluestore", "filestore")}
    scenario = disks.part("osd_scenario")
    if features_of(overcloud.release).has_osd_scenarios:
        allowed["osd_scenario"] = ("collocated", "non-collocated", "lvm")
        data, dedicated = (len(disks.part(key).items()) for key in _DISK_VARIABLES[:2])
        if scenario.value == "non-collocated" and data and data != dedicated:
            message = f"non-collocated has {data} devices, but {dedicated} dedicated_devices."
            yield at_value(scenario, message, "List one for each device; they may repeat.")
        # Each scenario reads only some of the lists.
        unread = {
            "collocated": ("dedicated_devices", "lvm_volumes"),
            "non-collocated": ("lvm_volumes",),
        }
        for key in unread.get(str(scenario.value), ()):
            if disks.part(key).value:
                message = f"The osd_scenario {scenario.value} does not read {key}."
                yield at_key(disks.part(key), message, "Use the scenario lvm.", "warning")
    for key, values in allowed.items():
        for given in _texts(disks.part(key)):
            if given.value not in values:
                message = f"ceph-ansible has no {key} {given.shown}."
                yield at_value(given, message, f"Use {listed(values, 'or')}.")


@checks(CEPH_MAP)
def keys_of_other_maps(overcloud: Overcloud) -> Iterator[Problem]:
    overrides = overcloud.parameter("CephConfigOverrides")
    for section in (overrides, *map(overrides.part, _SECTIONS)):
        yield from misspelt_keys(section, _OPTIONS[:1])
        for key, value in section.entries():
            if key in _ANSIBLE_VARIABLES:
                home = "DisksConfig" if key in _DISK_VARIABLES else "ExtraConfig"
                message = f"{key} is a variable of ceph-ansible, not an option of ceph.conf."
                yield at_key(value, message, f"Move it to CephAnsible{home}.", "warning")
    if features_of(overcloud.release).has_fixed_ceph_sections:
        for key, value in overrides.entries():
            is_section = key in _SECTIONS or key in _ANSIBLE_VARIABLES or key[:1].isupper()
            if value.entries() and not is_section:
                message = f"{bare(key)} becomes one option under [global], not a section."
                yield at_key(value, message, f"Use {listed(_SECTIONS, 'or')}.", "warning")
    extra = overcloud.parameter("CephAnsibleExtraConfig")
    yield from misspelt_keys(extra, _ANSIBLE_VARIABLES[:11])
    for variables in (extra, *with_role_values(overcloud, "CephAnsibleDisksConfig")):
        for key, value in variables.entries():
            if key in _OPTIONS[:-1] or key in _SECTIONS:
                message = f"{key} belongs to ceph.conf, and ceph-ansible has no such variable."
                yield at_key(value, message, "Move it to CephConfigOverrides.", "warning")


CEPH_INSTALLER = Rule(
    "ceph-installer",
    "warning",
    """A setting of ceph-ansible is given where cephadm installs Ceph, or the reverse, or one of
    puppet-ceph under either. It is lost: without `CephOsdSpec`, cephadm takes every free disk.
    So are an installer's variables in ExtraConfig, and cephadm's short host names on nodes that
    enrol in IdM. Services of both installers in one deployment are an error.""",
    """
      $ compose-env check --release wallaby -e /usr/share/openstack-tripleo-heat-templates/environments/cephadm/cephadm.yaml -e site.yaml
      # site.yaml
      parameter_defaults:
        CephStorageCount: 3
    -   CephAnsibleDisksConfig: {devices: [/dev/sdb]}
    +   CephOsdSpec: {data_devices: {paths: [/dev/sdb]}}
    """,  # noqa: E501
)
# Under each installer: the other's settings, and what to set in their place.
_LOST = {
    CEPHADM: {
        "CephAnsibleDisksConfig": "CephOsdSpec",
        "CephAnsibleExtraConfig": "CephConfigOverrides",
    },
    CEPH_ANSIBLE: {
        "CephOsdSpec": "CephAnsibleDisksConfig",
        "CephCrushRules": "CephAnsibleExtraConfig",
    },
}


@checks(CEPH_INSTALLER)
def mixed_installers(overcloud: Overcloud) -> Iterator[Problem]:
    installers = CephCluster(overcloud).installers
    if len(installers) > 1:
        newer, older = installers[CEPHADM], installers[CEPH_ANSIBLE]
        message = f"{newer} comes from cephadm, but {older} from ceph-ansible."
        fix = "Take all of Ceph's environments from one of the two folders."
        severity: Severity = "error" if "CephMon" in overcloud.running else "note"
        yield Problem(overcloud.deployment.command.position, CEPH_ANSIBLE, message, fix, severity)
        return
    for name in overcloud.hiera_maps if installers else ():
        for key, value in overcloud.parameter(name).entries():
            if not value.stock and re.match(r"ceph::(profile::params::osd|conf::)", key):
                message = f"{bare(key)} has no effect, as Puppet does not install Ceph here."
                disks = "CephOsdSpec" if CEPHADM in installers else "CephAnsibleDisksConfig"
                yield at_key(value, message, f"Say it in {disks} or CephConfigOverrides.")
    for installer in installers if "CephMon" in overcloud.running else ():
        for name, instead in _LOST[installer].items():
            for given in with_role_values(overcloud, name):
                message = f"{name} has no effect, as {installer} installs Ceph here."
                yield at_key(given, message, f"Say it in {instead}.")


@checks(CEPH_INSTALLER)
def variables_in_hiera(overcloud: Overcloud) -> Iterator[Problem]:
    is_ansible = CEPH_ANSIBLE in CephCluster(overcloud).installers
    for name in overcloud.hiera_maps:
        for key, given in overcloud.parameter(name).entries():
            if key in _ANSIBLE_VARIABLES or re.fullmatch(r"(osd|mon|mds|rgw|radosgw)_\w+", key):
                homes = ["CephAnsibleExtraConfig"] * is_ansible + ["CephConfigOverrides"]
                message = f"{name} is for Puppet, so Ceph never sees {bare(key)}."
                yield at_key(given, message, f"Move it to {listed(homes, 'or')}.")


@checks(CEPH_INSTALLER)
def short_names_under_idm(overcloud: Overcloud) -> Iterator[Problem]:
    """Enrolment gives a node its full name, and cephadm takes a host only by the name it has."""
    full_names = overcloud.parameter("CephSpecFqdn")
    is_ours = overcloud.parameter("CephDynamicSpec").value and not (
        overcloud.parameter("DeployedCeph").value
    )
    if is_ours and full_names.value is False and is_all_read(overcloud):
        roles = (r for r in overcloud.roles if r.count > 0 and "IpaClient" in r.running)
        if role := next((each for each in roles if "CephMon" in each.running), None):
            message = "IdM gives the nodes their full names, but cephadm is told the short ones."
            place = role.locate("CephMon") if full_names.stock else full_names.locate()
            yield Problem(place, full_names.name, message, "Set CephSpecFqdn to true.")
