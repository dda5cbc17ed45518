"""Entries of `<Role>Parameters` and of hiera that nothing reads there."""

from __future__ import annotations

import re
from collections.abc import Iterator

from composer.checks.parameters.lookup import lookup_of
from composer.checks.parameters.names import inactive, unknown
from composer.checks.rule import Problem
from composer.checks.usage import unless_stock, usage_of
from composer.deployment.deployment import DeployedRole, Deployment
from composer.deployment.layer import Setting

_PARAMETER_NAME = re.compile(r"[A-Z][A-Za-z0-9]+")


def unknown_in_roles(deployment: Deployment) -> Iterator[Problem]:
    for setting, _, name in _role_entries(deployment):
        stray = None if "::" in name else lookup_of(deployment).stray(name)
        if stray and not stray.declared_in:
            yield unknown(deployment, setting.layer, setting.locate(name), name, stray)


def inactive_in_roles(deployment: Deployment) -> Iterator[Problem]:
    for setting, _, name in _role_entries(deployment):
        stray = None if "::" in name or setting.layer.stock else lookup_of(deployment).stray(name)
        if stray and stray.declared_in and usage_of(deployment).whole:
            yield inactive(deployment, setting.locate(name), name, stray.declared_in)


def misplaced_parameters(deployment: Deployment) -> Iterator[Problem]:
    yield from _misplaced_in_roles(deployment)
    lookup = lookup_of(deployment)
    for setting in lookup.settings():
        for name in _keys(setting) if setting.key in lookup.hiera else ():
            if _PARAMETER_NAME.fullmatch(name) and lookup.declarer(name):
                message = f"{name} is a Heat parameter, but {setting.key} holds Puppet's data."
                fix = f"Move it out of {setting.key}, to parameter_defaults itself."
                yield Problem(setting.locate(name), name, message, fix, unless_stock(setting.layer))


def _misplaced_in_roles(deployment: Deployment) -> Iterator[Problem]:
    lookup = lookup_of(deployment)
    for setting, role, name in _role_entries(deployment):
        position, layer = setting.locate(name), setting.layer
        declarations = lookup.active.get(name, ())
        if "::" in name:
            message = f"{name} is a key of Puppet's data, but {setting.key} holds Heat parameters."
            fix = f"Move it to {role.name}ExtraConfig."
            yield Problem(position, name, message, fix, unless_stock(layer))
        elif name == "ContainerImagePrepare" or not usage_of(deployment).whole:
            # tripleo-common reads this one by role.
            continue
        elif declarations and not any(parameter.role_specific for _, parameter in declarations):
            message = f"No template in use reads {name} from {setting.key}."
            fix = "Move it to parameter_defaults itself"
            fix += "." if name.startswith(role.name) else ", where it holds for every role."
            if name == "ExtraConfig":
                fix = f"Write {role.name}ExtraConfig, in parameter_defaults itself."
            yield Problem(position, name, message, fix, unless_stock(layer, "warning"))


def _role_entries(deployment: Deployment) -> Iterator[tuple[Setting, DeployedRole, str]]:
    lookup = lookup_of(deployment)
    for setting in lookup.settings():
        if role := lookup.by_role.get(setting.key):
            yield from ((setting, role, name) for name in _keys(setting))


def _keys(setting: Setting) -> list[str]:
    keys = setting.value if isinstance(setting.value, dict) else ()
    return [key for key in keys if isinstance(key, str)]
