"""Host name formats and HostnameMap."""

import functools
import re
from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.wording import counted, listed, nearest
from composer.checks.blame import (
    at_value,
    bare,
    blamed,
)
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value
from composer.templates.names import INDEX

_ALTERED = re.compile(r"[_ ]|^.{64}")


def _readings(host: str) -> Iterator[tuple[str, int]]:
    """Each format and index that give this name. A format may put digits before the index."""
    yield host, 0
    for digits in re.finditer(r"\d{1,9}", host[:253], re.ASCII):
        for start in range(digits.start(), digits.end()):
            index = host[start : digits.end()]
            if index == str(int(index)):
                yield host[:start] + INDEX + host[digits.end() :], int(index)


def _sort_keys(
    overcloud: Overcloud, roles: list[Role]
) -> Iterator[tuple[str, Value, Role | None, int]]:
    """Each key of HostnameMap, with the format and index that give it."""
    by_text = {f.hostname_format.value: f for f in sorted(roles, key=lambda f: f.count)}
    for key, given in overcloud.parameter("HostnameMap").entries():
        hits = ((by_text[text], index) for text, index in _readings(key) if text in by_text)
        role, index = next(hits, (None, 0))
        yield key, given, role, index


UNKNOWN_HOST = Rule(
    "unknown-host",
    "error",
    """A key of `HostnameMap` is no name that the roles' host name formats give with this stack
    name, so the node keeps its default name. It is an error when the key is a near miss of a role
    that the map leaves out, and a note when every role with nodes is renamed anyway.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   HostnameMap: {overcloud-controler-0: control0}
    +   HostnameMap: {overcloud-controller-0: control0}
    """,
)


@checks(UNKNOWN_HOST)
def unmatched(overcloud: Overcloud) -> Iterator[Problem]:
    roles = overcloud.roles
    keys = list(_sort_keys(overcloud, roles)) if roles else []
    mapped = {key for key, _, role, _ in keys if role}
    renamed = {role.hostname_format.value for _, _, role, _ in keys if role}
    known = overcloud.counts_are_known
    staffed = {role.hostname_format.value: role for role in roles if role.count > 0 or not known}
    closest = functools.cache(lambda shape: nearest(shape, staffed, cutoff=0.7))
    strays: dict[str, list[tuple[str, Value, int]]] = {}
    for key, given, role, _ in keys:
        if role is None and not given.generated:
            shape, index = _shape(key)
            strays.setdefault(shape, []).append((key, given, index))
    for shape, ((key, given, index), *more) in strays.items():
        like = closest(shape)
        meant = like.replace(INDEX, str(index)) if like else None
        # The key is lost only if the host that it resembles is left with its default name.
        lost = like and meant not in mapped and (index < staffed[like].count or not known)
        severity: Severity = "warning" if lost or not staffed.keys() <= renamed else "note"
        if like and lost and like not in renamed and _is_slip(shape, like):
            severity = "error"
        if not known and severity != "error":
            severity = "note"
        others = f" The same goes for {counted(len(more), 'more key')} like it." if more else ""
        fix = (
            f"Host names are {listed(map(bare, staffed), most=4) or 'set by <Role>HostnameFormat'}."
        )
        yield Problem(
            given.locate(value=False),
            "HostnameMap",
            f"No host is called {key}, so HostnameMap does not rename it.{others}",
            f"Did you mean {meant}?" if lost else fix,
            severity,
        )


def _shape(key: str) -> tuple[str, int]:
    """The format and index that the key's writer had in mind."""
    last = re.fullmatch(r"(.*?)([0-9]{1,9})([^0-9]*)", key[:253])
    return (last[1] + INDEX + last[3], int(last[2])) if last else (key, 0)


def _is_slip(shape: str, like: str) -> bool:
    return nearest(shape, [like], cutoff=0.85) is not None


REPEATED_HOSTNAME = Rule(
    "repeated-hostname",
    "error",
    """Two nodes get one name: two roles share a host name format, a format lacks `%index%`, or
    `HostnameMap` has a value twice.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeCount: 2
    -   ComputeHostnameFormat: compute
    +   ComputeHostnameFormat: compute-%index%
    """,
)


@checks(REPEATED_HOSTNAME, even_in_stock=True)
def repeated(overcloud: Overcloud) -> Iterator[Problem]:
    roles = overcloud.roles
    yield from _shared_formats([role for role in roles if role.count_is_known])
    generated = {node.generated_name for node in overcloud.nodes}
    kept = (node.hostname for node in overcloud.nodes if node.hostname == node.generated_name)
    taken = {name.lower(): (name, True) for name in kept if overcloud.counts_are_known}
    for key, given in overcloud.parameter("HostnameMap").entries():
        if not isinstance(given.value, str):
            continue
        exists = key in generated
        first, first_exists = taken.setdefault(given.value.lower(), (key, exists))
        if first != key:
            message = f"HostnameMap calls both {first} and {key} {given.shown}."
            if first.lower() == given.value.lower():
                message = f"HostnameMap gives {key} the name of {first}."
            # A replaced node often hands its name on to its successor.
            severity: Severity = "error" if exists and first_exists else "note"
            yield at_value(given, message, "Give each host its own name.", severity)


def _shared_formats(roles: list[Role]) -> Iterator[Problem]:
    seen: dict[str, Role] = {}
    for role in (role for role in roles if role.count > 0):
        first, name = seen.setdefault(role.hostname_format.value.lower(), role), role.name
        if INDEX not in role.hostname_format.value and role.count > 1:
            message = (
                f"All {role.count} nodes of {name} are called {bare(role.hostname_format.value)}."
            )
            yield at_value(role.hostname_format, message, f"Put {INDEX} in the format.")
        elif first is not role:
            called = bare(role.hostname_format.value)
            message = f"The nodes of {first.name} and of {name} are both called {called}."
            fix = f"Give {name} a host name format of its own."
            yield at_value(blamed(role.hostname_format, first.hostname_format), message, fix)


UNFIT_HOSTNAME = Rule(
    "unfit-hostname",
    "warning",
    """`HostnameMap` or a host name format gives a name with a domain. The templates append the
    network and `CloudDomain` to it, so `/etc/hosts` and the services' settings hold names that the
    node does not answer to. So they do where a name has an underscore, a misspelt placeholder or
    over 63 characters, which Nova changes. It is the same with a `CloudName` that holds a scheme, a
    port or a path.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        CloudDomain: example.org
    -   HostnameMap: {overcloud-controller-0: control0.example.org}
    +   HostnameMap: {overcloud-controller-0: control0}
    """,
)


@checks(UNFIT_HOSTNAME)
def unfit_node_names(overcloud: Overcloud) -> Iterator[Problem]:
    renamed = overcloud.parameter("HostnameMap")
    said = set()
    for node in overcloud.nodes:
        if "%" in node.hostname:
            fault = f"keeps a % sign: Heat fills in only %stackname% and {INDEX}"
            fix = "Correct the placeholder."
        elif "." in node.hostname:
            fault = "gets CloudDomain appended to it"
            fix = "Give short names, and the domain in CloudDomain."
        elif _ALTERED.search(node.hostname) and not overcloud.has_deployed_servers:
            fault = "is not the one that Nova gives the node"
            fix = "Use up to 63 letters, digits and hyphens."
        else:
            continue
        entry = renamed.part(node.generated_name)
        given = entry if entry.value else node.role.hostname_format
        if given.known and not given.generated and given.name not in said:
            said.add(given.name)
            yield at_value(given, f"The host name {bare(node.hostname)} {fault}.", fix)


@checks(UNFIT_HOSTNAME)
def unfit_public_name(overcloud: Overcloud) -> Iterator[Problem]:
    name = overcloud.parameter("CloudName")
    if name.known and re.search(r"/|^[^:]+:[0-9]+$", str(name.value)):
        message = "CloudName goes into the endpoints' URLs as their host, but holds more than that."
        yield at_value(name, message, "Write only the name, like cloud.example.org.")
