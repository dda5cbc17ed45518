"""Which kind of file the user has passed, for when it is behind another kind's flag."""

from typing import Any

from composer.base.document import Source
from composer.base.record import Record
from composer.checks.rule import Problem
from composer.deployment.layer import DEFAULTS, REGISTRY


class FileKind(Record):
    name: str
    flag: str
    # Keys of an entry that mark a list as being of this kind.
    telltales: tuple[str, ...] = ()


FILE_KINDS = {
    "roles": FileKind("roles data", "-r", ("ServicesDefault", "CountDefault")),
    "networks": FileKind(
        "network data", "-n", ("ip_subnet", "ipv6_subnet", "subnets", "name_lower", "vip")
    ),
    "environment": FileKind("an environment", "-e"),
    "nodes": FileKind("a list of nodes to provision", "-b", ("instances", "defaults")),
    "vips": FileKind("a list of virtual IPs", "--vip-file", ("network",)),
}


def of_another_kind(source: Source, kind: str) -> Problem | None:
    wanted, actual = FILE_KINDS[kind], _kind_of(source.data)
    if actual is None or actual == wanted:
        return None
    message = f"This file is {actual.name}, but {wanted.flag} takes {wanted.name}."
    return Problem(source.locate(()), "", message, f"Pass it with {actual.flag}.")


def _kind_of(data: Any) -> FileKind | None:
    if isinstance(data, dict):
        return FILE_KINDS["environment"] if data.keys() & {DEFAULTS, REGISTRY} else None
    items = data if isinstance(data, list) else ()
    keys = {key for item in items if isinstance(item, dict) for key in item}
    return next((kind for kind in FILE_KINDS.values() if keys.intersection(kind.telltales)), None)
