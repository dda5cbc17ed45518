"""The NFS shares that Nova, Glance, Gnocchi and Cinder mount."""

import re
from collections.abc import Iterator

from composer.base.record import Record
from composer.base.rule import Rule
from composer.checks.blame import at_key, at_value, blamed
from composer.checks.features.reading import MOUNTABLE_SHARE, if_unset, is_all_read, on_each_role
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import is_literal
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value


class _Mount(Record):
    service: str
    # Any one of each will do.
    switches: tuple[str, ...]
    shares: tuple[str, ...]


_GLANCE = _Mount(
    "GlanceApi",
    ("GlanceNfsEnabled", "GlanceNetappNfsEnabled"),
    ("GlanceNfsShare", "NetappShareLocation"),
)
_MOUNTS = (
    _Mount("NovaCompute", ("NovaNfsEnabled",), ("NovaNfsShare",)),
    _GLANCE,
    _Mount("GnocchiApi", ("GnocchiNfsEnabled",), ("GnocchiNfsShare",)),
    _Mount("CinderVolume", ("CinderEnableNfsBackend",), ("CinderNfsServers",)),
)

NFS_SHARE = Rule(
    "nfs-share",
    "error",
    """NFS is turned on for Nova, Glance, Gnocchi or Cinder with no share, or with one that is not
    written as `server:/path`, so it cannot be mounted. A share for a service whose switch is off is
    a warning: nothing mounts it, and the data goes elsewhere. So is Glance's share while
    `GlanceBackend` is not `file`.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        NovaNfsEnabled: true
    -   NovaNfsShare: 192.0.2.9/exports/nova
    +   NovaNfsShare: 192.0.2.9:/exports/nova
    """,
)


@checks(NFS_SHARE)
def unmountable_shares(overcloud: Overcloud) -> Iterator[Problem]:
    return on_each_role(overcloud, _unmountable)


def _unmountable(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    for mount in _MOUNTS:
        if (switch := _switched_on(role, mount)) is None:
            continue
        shares = [each for each in map(role.parameter, mount.shares) if _is_given(each)]
        # Cinder's can come from hiera too.
        if not shares and is_all_read(overcloud) and not role.has_hiera("nfs_servers"):
            message = f"{switch.name} is on, but {mount.shares[0]} names no share."
            yield at_value(switch, message, "Give it as server:/path.", if_unset(overcloud))
        for word in shares[0].words() if shares and is_literal(shares[0]) else ():
            if not re.fullmatch(MOUNTABLE_SHARE, word.value):
                message = f"{word.name} has a malformed share."
                fix = "Write server:/path, with an IPv6 address in square brackets."
                yield at_value(word, message, fix, "error")


@checks(NFS_SHARE)
def unused_shares(overcloud: Overcloud) -> Iterator[Problem]:
    for mount in _MOUNTS if is_all_read(overcloud) else ():
        roles = [role for role in overcloud.roles if mount.service in role.running]
        if any(_switched_on(role, mount) for role in roles):
            continue
        shares = (role.parameter(mount.shares[0]) for role in roles)
        if share := next(filter(_is_given, shares), None):
            message = f"{share.name} has no effect, as {mount.switches[0]} is off."
            yield at_key(share, message, "Turn that on, or remove this.", "warning")


@checks(NFS_SHARE)
def bypassed_shares(overcloud: Overcloud) -> Iterator[Problem]:
    return on_each_role(overcloud, _bypassed) if is_all_read(overcloud) else iter(())


def _bypassed(_: Overcloud, role: Role) -> Iterator[Problem]:
    backend = role.parameter("GlanceBackend")
    others = role.parameter("GlanceMultistoreConfig").entries()
    stores = [backend.value, *(each.part("GlanceBackend").value for _, each in others)]
    if (switch := _switched_on(role, _GLANCE)) and "file" not in stores and is_literal(backend):
        message = f"GlanceBackend is {backend.shown}, so no image goes to the NFS share."
        yield at_value(blamed(switch, backend), message, "Set GlanceBackend to file.", "warning")


def _switched_on(role: Role, mount: _Mount) -> Value | None:
    switches = map(role.parameter, mount.switches) if mount.service in role.running else ()
    return next((each for each in switches if each.value is True), None)


def _is_given(share: Value) -> bool:
    return bool(share.words()) or not share.known
