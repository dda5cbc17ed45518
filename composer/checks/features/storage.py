"""The back ends of Cinder, Glance and Swift, against each other and against Ceph's clusters."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import did_you_mean
from composer.checks.blame import at_key, at_value, bare
from composer.checks.features.reading import is_all_read, on_each_role
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import is_literal
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value

_ENABLED_BACKENDS = (
    "cinder_user_enabled_backends",
    "tripleo::profile::base::cinder::volume::cinder_user_enabled_backends",
)

STORAGE_BACKEND = Rule(
    "storage-backend",
    "warning",
    """A service is left without storage that works. Cinder has no back end, or one of your own is
    enabled without its section or the reverse. Several Glance nodes keep images on their own disks.
    Swift has no disk. A back end names a Ceph cluster or user that the deploy does not provide. A
    second file or Swift store of Glance is an error.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ControllerExtraConfig:
          cinder::config::cinder_config:
            array1/volume_driver: {value: cinder.volume.drivers.nfs.NfsDriver}
    -     cinder_user_enabled_backends: [array]
    +     cinder_user_enabled_backends: [array1]
    """,
)


@checks(STORAGE_BACKEND)
def unusable_backends(overcloud: Overcloud) -> Iterator[Problem]:
    if overcloud.deployment.complete:
        for find in (
            _own_cinder_backends,
            _no_cinder_backend,
            _local_images,
            _repeated_stores,
            _no_swift_disk,
            _unmounted_folder,
        ):
            yield from on_each_role(overcloud, find)
        yield from _external_clusters(overcloud)
        yield from _unnamed_backends(overcloud)


def _runs_volumes(role: Role) -> bool:
    return any(service.endswith("CinderVolume") for service in role.running)


def _own_cinder_backends(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    lists = [role.hiera[key] for key in _ENABLED_BACKENDS if key in role.hiera]
    options = role.hiera.get("cinder::config::cinder_config")
    if not options or not _runs_volumes(role) or not all(map(is_literal, lists)):
        return
    enabled = {word.value: word for each in lists for word in each.words()}
    entries = [(key.partition("/"), value) for key, value in options.entries()]
    drivers = {name: value for (name, _, option), value in entries if option == "volume_driver"}
    sections = {name for (name, _, _), _ in entries}
    # With classes of its own, a site may write sections in another way.
    is_open = overcloud.puppet.has_own_manifests(role)
    bare_names = [name for name in enabled if name not in sections and not is_open]
    for name in bare_names:
        message = f"Cinder is to run the back end {bare(name)}, but no section has that name."
        fix = did_you_mean(name, drivers, f"Add {bare(name)}/volume_driver to {options.name}.")
        yield at_value(enabled[name], message, fix, "warning")
    for name, driver in () if bare_names else drivers.items():
        if name not in enabled and not re.match("tripleo_|DEFAULT|backend_defaults", name):
            if not any(key.endswith("enabled_backends") for key in (*role.hiera, *options.value)):
                fix = f"Set {_ENABLED_BACKENDS[0]} for {role.name}."
            elif lists:
                fix = f"Add it to {lists[0].name}."
            else:
                continue
            yield at_key(driver, f"Cinder does not run the back end {bare(name)}.", fix, "warning")


def _no_cinder_backend(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    local = role.parameter("CinderEnableIscsiBackend")
    if not _runs_volumes(role) or local.stock or local.value is not False:
        return
    switches = (n for n in overcloud.parameter_names.active if re.match("CinderEnable.*Backend", n))
    has_other = (
        any(role.parameter(name).value for name in switches)
        or role.has_hiera("cinder", "backend")
        or any(key.startswith("cinder::config") for key in role.hiera)
        or any(service.startswith("CinderBackend") for service in role.running)
        or overcloud.puppet.has_own_manifests(role)
    )
    if not has_other and is_all_read(overcloud):
        message = "With LVM off, Cinder has no back end, and cinder-volume does not start."
        yield at_value(local, message, "Turn on another, or map CinderVolume to None.", "warning")


def _unnamed_backends(overcloud: Overcloud) -> Iterator[Problem]:
    """Puppet goes through the names, and looks each up in the map."""
    for name in overcloud.parameter_names.active:
        if not name.endswith("MultiConfig") or not re.match("Cinder(?!Rbd)", name):
            continue
        names = overcloud.parameter(name.replace("MultiConfig", "BackendName"))
        listed = [word.value for word in names.words()]
        for key, backend in overcloud.parameter(name).entries() if listed else ():
            if key not in listed:
                message = f"{names.name} lacks {bare(key)}, so that back end is not set up."
                yield at_key(backend, message, "Add it there.", "warning")


def _local_images(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    backend = role.parameter("GlanceBackend")
    if "GlanceApi" not in role.running or role.count < 2 or backend.value != "file":
        return
    switches = ("GlanceNfsEnabled", "GlanceNetappNfsEnabled", "GlanceNfsShare")
    is_shared = any(role.parameter(name).value for name in (*switches, "GlanceApiOptVolumes"))
    if not is_shared and is_all_read(overcloud):
        message = f"Each of the {role.count} nodes with Glance will have only its own images."
        yield at_value(backend, message, "Set GlanceNfsEnabled and GlanceNfsShare.", "warning")


def _repeated_stores(_: Overcloud, role: Role) -> Iterator[Problem]:
    seen = [role.parameter("GlanceBackend").value]
    stores = role.parameter("GlanceMultistoreConfig") if "GlanceApi" in role.running else None
    for _name, store in stores.entries() if stores else ():
        kind = store.part("GlanceBackend")
        if kind.value in ("file", "swift") and kind.value in seen:
            message = f"Glance has a {kind.value} store already, and Puppet refuses a second."
            yield at_value(kind, message, "Remove one, counting that of GlanceBackend.", "error")
        seen.append(kind.value)


def _unmounted_folder(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    check, local = role.parameter("SwiftMountCheck"), role.parameter("SwiftUseLocalDir")
    is_checked = check.value is True and local.value is True and "SwiftStorage" in role.running
    if is_checked and not role.parameter("SwiftRawDisks").value and is_all_read(overcloud):
        message = "Swift has only its local folder, and with this check stores nothing there."
        yield at_value(check, message, "Turn it off, unless /srv/node/d1 is a mount.", "warning")


def _no_swift_disk(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    local = role.parameter("SwiftUseLocalDir")
    if "SwiftStorage" in role.running and local.value is False and is_all_read(overcloud):
        has_own_rings = role.parameter("SwiftRingBuild").value is False
        elsewhere = overcloud.parameter("NodeDataLookup").value or "raw_disks" in str([*role.hiera])
        if not (role.parameter("SwiftRawDisks").value or elsewhere or has_own_rings):
            message = "Without its local folder, Swift has no disk to put in its rings."
            yield at_value(local, message, "Name disks in SwiftRawDisks.", "warning")


def _external_clusters(overcloud: Overcloud) -> Iterator[Problem]:
    parameter = overcloud.parameter
    listed_clusters = parameter("CephExternalMultiConfig")
    clusters = {str(each.part("cluster").value): each for each in listed_clusters.items()}
    own = parameter("CephClusterName").value
    if not is_all_read(overcloud) or not is_literal(listed_clusters):
        return
    for name in ("GlanceMultistoreConfig", "CinderRbdMultiConfig"):
        for _, backend in parameter(name).entries():
            named = backend.part("CephClusterName")
            if not named.value or named.value == own or not is_literal(named):
                continue
            if cluster := clusters.get(str(named.value)):
                yield from _against_cluster(overcloud, backend, cluster)
            elif overcloud.deployment.command.deploys:
                message = (
                    f"No node gets the configuration of the Ceph cluster {bare(str(named.value))}."
                )
                fix = did_you_mean(str(named.value), clusters, "Add it to CephExternalMultiConfig.")
                yield at_value(named, message, fix, "warning")


def _against_cluster(overcloud: Overcloud, backend: Value, cluster: Value) -> Iterator[Problem]:
    fsid, user = backend.part("CephClusterFSID"), backend.part("CephClientUserName")
    if backend.name == "CinderRbdMultiConfig" and fsid.value != cluster.part("fsid").value:
        message = "This back end lacks the FSID that CephExternalMultiConfig gives its cluster."
        yield at_key(fsid, message, "Give it as CephClusterFSID.", "warning")
    name = user.value or overcloud.parameter("CephClientUserName").value
    keys = [str(each.part("name").value) for each in cluster.part("keys").items()]
    if keys and not {f"client.{name}", name} & {*keys}:
        message = (
            f"CephExternalMultiConfig has no key of client.{bare(str(name))} for this cluster."
        )
        yield at_key(user, message, "Set CephClientUserName to a user that it has.", "warning")
