"""Entries of `<Role>Parameters` and of hiera that nothing reads there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain

from composer.base.document import leaves
from composer.base.findings import Severity
from composer.checks.parameters.lookup import lookup_of
from composer.checks.parameters.names import inactive, unknown
from composer.checks.rule import Problem, unless_stock
from composer.deployment.deployment import DeployedRole, Deployment
from composer.deployment.layer import Setting
from composer.deployment.values import refusal

_PARAMETER_NAME = re.compile(r"[A-Z][A-Za-z0-9]+")
_PUPPET_NAME = re.compile(r"[a-z]\w*(::\w+)+")
# A lookup that lacks its % or one of its braces.
_BROKEN_LOOKUP = r"""(^|^%|(?<!%)\{)(hiera|lookup|alias)\(['"]|%\{(hiera|lookup|alias)\([^}]*$"""


def unknown_in_roles(deployment: Deployment) -> Iterator[Problem]:
    for setting, _, name in _role_entries(deployment):
        stray = None if "::" in name else lookup_of(deployment).stray(name)
        if stray and not stray.declared_in:
            yield unknown(deployment, setting.layer, setting.locate(name), name, stray)


def inactive_in_roles(deployment: Deployment) -> Iterator[Problem]:
    for setting, _, name in _role_entries(deployment):
        stray = None if "::" in name or setting.layer.stock else lookup_of(deployment).stray(name)
        if stray and stray.declared_in and deployment.usage.whole:
            yield inactive(deployment, setting.locate(name), name, stray.declared_in)


def invalid_in_roles(deployment: Deployment) -> Iterator[Problem]:
    """Heat checks nothing inside the map. Other types are too often bent on purpose."""
    lookup = lookup_of(deployment)
    for setting, _, name in _role_entries(deployment):
        value = setting.value[name]
        declared = [parameter for _, parameter in lookup.active.get(name, ())]
        if value in (None, "") or {p.type for p in declared} not in ({"number"}, {"boolean"}):
            continue
        if why := refusal(declared[0]._replace(constraints=()), value):
            message = f"{name} must be {why.wanted}, but {setting.key} passes it on unchecked."
            position, severity = (
                setting.locate(name, value=True),
                unless_stock(setting.layer, "warning"),
            )
            yield Problem(position, name, message, "Correct the value.", severity)


def misspelt_hiera_keys(deployment: Deployment) -> Iterator[Problem]:
    for setting in _hiera_settings(deployment):
        for name in _keys(setting):
            meant = re.sub(r":+", "::", name)
            # The key is not quoted, as its value may have run into it.
            if meant != name and _PUPPET_NAME.fullmatch(meant):
                message = (
                    f"A key of {setting.key} has a wrong number of colons, so nothing reads it."
                )
                fix = "Put exactly two between names, and a colon and a space before the value."
                severity = unless_stock(setting.layer)
                yield Problem(setting.locate(name), setting.key, message, fix, severity)


def broken_lookups(deployment: Deployment) -> Iterator[Problem]:
    for setting in _hiera_settings(deployment):
        for path, value in leaves(setting.value):
            if isinstance(value, str) and re.search(_BROKEN_LOOKUP, value):
                message = f"Hiera takes this value of {setting.key} for plain text, not a lookup."
                fix = "Write it like \"%{hiera('name')}\"."
                position = setting.locate(*path, value=True)
                yield Problem(position, setting.key, message, fix, unless_stock(setting.layer))


def misplaced_parameters(deployment: Deployment) -> Iterator[Problem]:
    yield from _misplaced_in_roles(deployment)
    lookup = lookup_of(deployment)
    for setting in _hiera_settings(deployment):
        for name in _keys(setting):
            if _PARAMETER_NAME.fullmatch(name) and lookup.declarer(name):
                message = f"{name} is a Heat parameter, but {setting.key} holds Puppet's data."
                fix = f"Move it out of {setting.key}, to parameter_defaults itself."
                yield Problem(setting.locate(name), name, message, fix, unless_stock(setting.layer))


def _misplaced_in_roles(deployment: Deployment) -> Iterator[Problem]:
    for setting, role, name in _role_entries(deployment):
        severity: Severity | None = None
        message = f"No template reads {name} from {setting.key}."
        if "::" in name:
            message = f"{name} is a key of Puppet's data, but {setting.key} holds Heat parameters."
            fix = f"Move it to {role.name}ExtraConfig."
        elif not _is_only_global(deployment, name):
            continue
        elif name == "ExtraConfig":
            fix = f"Write {role.name}ExtraConfig, in parameter_defaults itself."
        elif name in lookup_of(deployment).roles.names_for([role.name]):
            fix = "Move it to parameter_defaults itself."
        else:
            fix = "Move it to parameter_defaults itself, where it holds for every role."
            # Vendors' trees read more parameters by role than the official ones, but not this.
            severity = None if name == "ExtraFirewallRules" else "warning"
        position = setting.locate(name)
        yield Problem(position, name, message, fix, unless_stock(setting.layer, severity))


def _is_only_global(deployment: Deployment, name: str) -> bool:
    declarations = lookup_of(deployment).active.get(name, ())
    # tripleo-common reads ContainerImagePrepare by role.
    if not declarations or name == "ContainerImagePrepare":
        return False
    everywhere = chain(declarations, deployment.catalog.declarations(name))
    return not any(parameter.role_specific for _, parameter in everywhere)


def _role_entries(deployment: Deployment) -> Iterator[tuple[Setting, DeployedRole, str]]:
    lookup = lookup_of(deployment)
    for setting in lookup.settings():
        if role := lookup.by_role.get(setting.key):
            yield from ((setting, role, name) for name in _keys(setting))


def _hiera_settings(deployment: Deployment) -> Iterator[Setting]:
    lookup = lookup_of(deployment)
    return (setting for setting in lookup.settings() if setting.key in lookup.hiera)


def _keys(setting: Setting) -> list[str]:
    keys = setting.value if isinstance(setting.value, dict) else ()
    return [key for key in keys if isinstance(key, str)]
