"""Explains a hiera key: its value on each role, what lies behind it, and what it overrode."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from composer.analysis.concealing import Concealer, screen_for
from composer.analysis.explain.model import Explanation, Say
from composer.base.findings import Position
from composer.base.nested import same
from composer.base.schema import dotted
from composer.base.unknown import with_placeholders
from composer.base.wording import listed
from composer.command.model import path_within, short_path
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
lazy from composer.overcloud.evaluated_hiera import HieraSource


def is_hiera_key(key: str) -> bool:
    return key[:1].islower()


def hiera_keys(overcloud: Overcloud) -> set[str]:
    return {str(key) for role in overcloud.evaluated.roles.values() for key in role.hiera.values}


def as_hiera(
    overcloud: Overcloud, key: str, concealer: Concealer, *, show_secrets: bool
) -> Iterator[Explanation]:
    """The stack must evaluate without a failure."""
    evaluated = overcloud.evaluated
    holders = [role for role in evaluated.roles.values() if key in role.hiera.values]
    roles = [role for role in holders if role.hosts] or holders
    if not roles:
        return
    screen = screen_for(evaluated, show_secrets)

    def shown(value: Any) -> Any:
        return with_placeholders(screen.masked(key, value))

    # Each with its rank among a role's sources, and the roles on which it has that say.
    says: dict[str, tuple[int, Say, list[str]]] = {}
    sources = {role.name: role.hiera.sources(key) for role in roles}
    for role, own in sources.items():
        for rank, source in enumerate(reversed(own)):
            is_winner = source is own[0]
            for origin in _origins(overcloud, source, shown, concealer, is_winner=is_winner):
                says.setdefault(repr(origin), (rank, origin, []))[2].append(role)
    values = [own[0].value for own in sources.values()]
    is_even = all(same(value, values[0]) for value in values)
    overrides = any(len(own) > 1 for own in sources.values())
    yield Explanation(
        "hiera",
        key,
        shown(values[0]) if is_even else None,
        "It is a key of Puppet's data." + (" The strongest level wins." if overrides else ""),
        [
            origin._replace(effect=f"{origin.effect}, on {listed(names, most=100)}")
            for _, origin, names in sorted(says.values(), key=lambda say: say[0])
        ],
        [],
        role_values={role: shown(own[0].value) for role, own in sources.items()},
    )


def _origins(
    overcloud: Overcloud,
    source: HieraSource,
    shown: Callable[[Any], Any],
    concealer: Concealer,
    *,
    is_winner: bool,
) -> Iterator[Say]:
    def at(position: Position, value: Any, effect: str) -> Say:
        root = overcloud.deployment.catalog.tree.root
        file = path_within(root, os.path.abspath(position.file)) or short_path(position.file)
        return Say(file, position.line, value, effect)

    def of(part: Value) -> Any:
        whole = part.value
        for step in reversed(part.inside):
            whole = {step: whole}
        whole = concealer.shown(part.name, whole)
        for step in part.inside:
            whole = whole[step] if isinstance(whole, dict) else whole
        return whole

    ending = "" if is_winner else ", and is overridden"
    given = [part for part in source.parameters if part.value is not None]
    direct = next((part for part in given if part.name in overcloud.hiera_maps), None)
    if direct:
        yield at(
            direct.locate(value=False), shown(source.value), f"sets it in {direct.name}{ending}"
        )
        return
    for verb, parts in (("chooses it by", source.conditions), ("sets", given)):
        for part in parts:
            if not part.is_default and part.value is not None:
                yield at(part.locate(value=False), of(part), f"{verb} {_name(part)}")
    names = [("the default of " if part.is_default else "") + _name(part) for part in given]
    cause = f" from {listed(names, most=4)}" if names else ""
    yield at(source.position, shown(source.value), f"makes it{cause}{ending}")


def _name(part: Value) -> str:
    return dotted((part.name, *part.inside))
