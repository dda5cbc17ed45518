"""Host name formats and HostnameMap."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from composer.base.findings import Severity
from composer.base.wording import counted, listed, nearest
from composer.checks.given import Given, bare, blamed, counts_are_known, definitions, parameter
from composer.checks.rule import Problem

if TYPE_CHECKING:
    from composer.deployment.deployment import DeployedRole, Deployment

_INDEX = "%index%"
_STACK = "%stackname%"


class _Format(NamedTuple):
    role: DeployedRole
    # With the stack's name filled in.
    text: str
    given: Given


def _formats(deployment: Deployment) -> list[_Format]:
    formats = []
    for role, definition in zip(deployment.roles, definitions(deployment.roles_data)):
        given = parameter(deployment, f"{role.name}HostnameFormat")
        if given.value is None:
            given = definition.part("HostnameFormatDefault")
        text = str(given.value or f"{_STACK}-{role.name.lower()}-{_INDEX}")
        formats.append(_Format(role, text.replace(_STACK, deployment.command.stack), given))
    return formats


def _readings(host: str) -> Iterator[tuple[str, int]]:
    """Each format and index that give this name. A format may put digits before the index."""
    yield host, 0
    for digits in re.finditer(r"\d{1,9}", host[:253], re.ASCII):
        for start in range(digits.start(), digits.end()):
            index = host[start : digits.end()]
            if index == str(int(index)):
                yield host[:start] + _INDEX + host[digits.end() :], int(index)


def _sort_keys(
    deployment: Deployment, formats: list[_Format]
) -> Iterator[tuple[str, Given, _Format | None, int]]:
    """Each key of HostnameMap, with the format and index that give it."""
    by_text = {f.text: f for f in sorted(formats, key=lambda f: f.role.nodes)}
    for key, given in parameter(deployment, "HostnameMap").entries():
        hits = ((by_text[text], index) for text, index in _readings(key) if text in by_text)
        form, index = next(hits, (None, 0))
        yield key, given, form, index


def unmatched(deployment: Deployment) -> Iterator[Problem]:
    formats = _formats(deployment)
    keys = list(_sort_keys(deployment, formats)) if formats else []
    mapped = {key for key, _, form, _ in keys if form}
    renamed = {form.text for _, _, form, _ in keys if form}
    known = counts_are_known(deployment)
    staffed = {form.text: form for form in formats if form.role.nodes > 0 or not known}
    closest = functools.cache(lambda shape: nearest(shape, staffed, cutoff=0.7))
    strays: dict[str, list[tuple[str, Given, int]]] = {}
    for key, given, form, _ in keys:
        if form is None:
            shape, index = _shape(key)
            strays.setdefault(shape, []).append((key, given, index))
    for shape, ((key, given, index), *more) in strays.items():
        like = closest(shape)
        meant = like.replace(_INDEX, str(index)) if like else None
        # The key is lost only if the host that it resembles is left with its default name.
        lost = like and meant not in mapped and (index < staffed[like].role.nodes or not known)
        severity: Severity = "warning" if lost or not staffed.keys() <= renamed else "note"
        if like and lost and like not in renamed and _is_slip(shape, like):
            severity = "error"
        if given.stock or not known:
            severity = "warning" if severity == "error" and not given.stock else "note"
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
    return (last[1] + _INDEX + last[3], int(last[2])) if last else (key, 0)


def _is_slip(shape: str, like: str) -> bool:
    return nearest(shape, [like], cutoff=0.85) is not None


def repeated(deployment: Deployment) -> Iterator[Problem]:
    formats = _formats(deployment)
    sure: Severity = "error" if counts_are_known(deployment) else "warning"
    yield from _shared_formats(formats, sure if counts_are_known(deployment) else "note")
    taken: dict[str, tuple[str, bool]] = {}
    for key, given, form, index in _sort_keys(deployment, formats):
        if not isinstance(given.value, str):
            continue
        exists = form is not None and index < form.role.nodes
        first, first_exists = taken.setdefault(given.value.lower(), (key, exists))
        if first != key:
            message = f"HostnameMap calls both {first} and {key} {given.shown}."
            # A replaced node often hands its name on to its successor.
            severity = sure if exists and first_exists else "note"
            yield given.problem(message, "Give each host its own name.", severity)


def _shared_formats(formats: list[_Format], severity: Severity) -> Iterator[Problem]:
    seen: dict[str, _Format] = {}
    for form in (form for form in formats if form.role.nodes > 0):
        first, name = seen.setdefault(form.text.lower(), form), form.role.name
        if _INDEX not in form.text and form.role.nodes > 1:
            message = f"All {form.role.nodes} nodes of {name} are called {bare(form.text)}."
            yield form.given.problem(message, f"Put {_INDEX} in the format.", severity)
        elif first is not form:
            message = (
                f"The nodes of {first.role.name} and of {name} are both called {bare(form.text)}."
            )
            fix = f"Give {name} a host name format of its own."
            yield blamed(form.given, first.given).problem(message, fix, severity)
