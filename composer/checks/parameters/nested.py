"""Entries of `<Role>Parameters` and of hiera that nothing reads there."""

import functools
import re
from collections.abc import Iterator
from itertools import chain

from composer.base.document import leaves
from composer.base.findings import Severity
from composer.base.nested import as_map
from composer.base.rule import Rule
from composer.checks.blame import bare
from composer.checks.parameters.names import (
    INACTIVE_PARAMETER,
    UNKNOWN_PARAMETER,
    inactive,
    unknown,
    weighed,
)
from composer.checks.parameters.values import INVALID_VALUE
from composer.checks.rule import Problem, checks
from composer.deployment.layer import Setting
from composer.deployment.stack import ROOT
from composer.deployment.usage import file_name
from composer.deployment.values import refusal
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role

_PARAMETER_NAME = re.compile(r"[A-Z][A-Za-z0-9]+")
_PUPPET_NAME = re.compile(r"[a-z]\w*(::\w+)+")
# A lookup that lacks its % or one of its braces.
_BROKEN_LOOKUP = r"""(^|^%|(?<!%)\{)(hiera|lookup|alias)\(['"]|%\{(hiera|lookup|alias)\([^}]*$"""


@checks(UNKNOWN_PARAMETER)
def unknown_in_roles(overcloud: Overcloud) -> Iterator[Problem]:
    for setting, _, name in _role_entries(overcloud):
        stray = None if "::" in name else overcloud.parameter_names.unused(name)
        if stray and not stray.declared_in:
            yield unknown(overcloud, setting.locate(name), name, stray)


@checks(INACTIVE_PARAMETER)
def inactive_in_roles(overcloud: Overcloud) -> Iterator[Problem]:
    for setting, role, name in _role_entries(overcloud):
        stray = (
            None if "::" in name or setting.layer.stock else overcloud.parameter_names.unused(name)
        )
        if stray and stray.declared_in and overcloud.deployment.usage.whole:
            problem = inactive(overcloud, setting.locate(name), name, stray.declared_in)
            yield weighed(overcloud, problem, setting.value[name] if role.count > 0 else None)


@checks(INACTIVE_PARAMETER)
def unread_on_roles(overcloud: Overcloud) -> Iterator[Problem]:
    """Another role runs the service that reads it, so the parameter is in use."""
    stack = overcloud.deployment.stack
    resolve = overcloud.deployment.registry.resolve
    reach = functools.cache(
        lambda role: stack.reach([ROOT, *(resolve(each).location for each in role.services)])
    )
    for setting, role, name in _role_entries(overcloud):
        declared = overcloud.parameter_names.active.get(name, ())
        readers = [at for at, parameter in declared if parameter.role_specific]
        if setting.layer.stock or role.count <= 0 or not readers:
            continue
        if not any(at in reach(role) for at, _ in declared) and overcloud.deployment.usage.whole:
            message = f"{name} has no effect on {role.name}: none of its services reads it."
            fix = f"Give the role the service of {file_name(readers[0])}, or remove the setting."
            yield Problem(setting.locate(name), name, message, fix, "warning")


@checks(INVALID_VALUE)
def invalid_in_roles(overcloud: Overcloud) -> Iterator[Problem]:
    """Heat checks nothing inside the map. Lists and patterns are too often bent on purpose."""
    names = overcloud.parameter_names
    for setting, _, name in _role_entries(overcloud):
        value = setting.value[name]
        declared = [parameter for _, parameter in names.active.get(name, ())]
        kinds = {each.type for each in declared}
        if value in (None, "") or kinds not in ({"number"}, {"boolean"}, {"string"}):
            continue
        limits = tuple(c for c in declared[0].constraints if c.keys() & {"allowed_values", "range"})
        if kinds == {"string"} and not (limits and isinstance(value, str)):
            continue
        if why := refusal(declared[0]._replace(constraints=limits), value):
            message = f"{name} must be {why.wanted}, but {setting.key} passes it on unchecked."
            position = setting.locate(name, value=True)
            yield Problem(position, name, message, "Correct the value.", "warning")


MISSPELT_HIERA_KEY = Rule(
    "misspelt-hiera-key",
    "warning",
    """A key in ExtraConfig or <Role>ExtraConfig has one colon or three where Puppet's names have
    two, as in nova::compute:reserved_host_memory. The setting is lost.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeExtraConfig:
    -     nova::compute:reserved_host_memory: 8192
    +     nova::compute::reserved_host_memory: 8192
    """,
)


@checks(MISSPELT_HIERA_KEY)
def misspelt_hiera_keys(overcloud: Overcloud) -> Iterator[Problem]:
    for setting in _hiera_settings(overcloud):
        for name in _keys(setting):
            meant = re.sub(r":+", "::", name)
            # The key is not quoted, as its value may have run into it.
            if meant != name and _PUPPET_NAME.fullmatch(meant):
                message = (
                    f"A key of {setting.key} has a wrong number of colons, so nothing reads it."
                )
                fix = "Put exactly two between names, and a colon and a space before the value."
                yield Problem(setting.locate(name), setting.key, message, fix)


BROKEN_LOOKUP = Rule(
    "broken-lookup",
    "warning",
    """A value in ExtraConfig or <Role>ExtraConfig calls hiera, lookup or alias without the whole
    `%{...}` around it. The service is configured with those very characters.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeExtraConfig:
    -     nova::my_ip: "{hiera('storage')}"
    +     nova::my_ip: "%{hiera('storage')}"
    """,
)


@checks(BROKEN_LOOKUP)
def broken_lookups(overcloud: Overcloud) -> Iterator[Problem]:
    for setting in _hiera_settings(overcloud):
        for path, value in leaves(setting.value):
            if isinstance(value, str) and re.search(_BROKEN_LOOKUP, value):
                name = bare(str(path[0])) if path else setting.key
                message = f"Hiera takes this value of {name} for plain text, not a lookup."
                fix = "Write it like \"%{hiera('name')}\"."
                position = setting.locate(*path, value=True)
                yield Problem(position, setting.key, message, fix)


MISPLACED_PARAMETER = Rule(
    "misplaced-parameter",
    "error",
    """A Heat parameter lies in ExtraConfig or <Role>ExtraConfig, or a key of Puppet's data lies in
    <Role>Parameters. Nothing reads it there. It is a warning when <Role>Parameters holds a
    parameter that no template reads by role.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ExtraConfig: {NovaReservedHostMemory: 8192}
    +   NovaReservedHostMemory: 8192
    """,
)


@checks(MISPLACED_PARAMETER)
def misplaced_parameters(overcloud: Overcloud) -> Iterator[Problem]:
    yield from _misplaced_in_roles(overcloud)
    names = overcloud.parameter_names
    for setting in _hiera_settings(overcloud):
        for name in _keys(setting):
            if _PARAMETER_NAME.fullmatch(name) and names.declarer(name):
                message = f"{name} is a Heat parameter, but {setting.key} holds Puppet's data."
                fix = f"Move it out of {setting.key}, to parameter_defaults itself."
                yield Problem(setting.locate(name), name, message, fix)


def _misplaced_in_roles(overcloud: Overcloud) -> Iterator[Problem]:
    for setting, role, name in _role_entries(overcloud):
        severity: Severity | None = None
        message = f"No template reads {name} from {setting.key}."
        if "::" in name:
            message = f"{name} is a key of Puppet's data, but {setting.key} holds Heat parameters."
            fix = f"Move it to {role.name}ExtraConfig."
        elif not _is_only_global(overcloud, name):
            continue
        elif name == "ExtraConfig":
            fix = f"Write {role.name}ExtraConfig, in parameter_defaults itself."
        elif name in overcloud.parameter_names.roles.names_for([role.name]):
            fix = "Move it to parameter_defaults itself."
        else:
            fix = "Move it to parameter_defaults itself, where it holds for every role."
            # Vendors' trees read more parameters by role than the official ones.
            severity = "warning"
        position = setting.locate(name)
        yield Problem(position, name, message, fix, severity)


def _is_only_global(overcloud: Overcloud, name: str) -> bool:
    declarations = overcloud.parameter_names.active.get(name, ())
    # tripleo-common reads ContainerImagePrepare by role.
    if not declarations or name == "ContainerImagePrepare":
        return False
    everywhere = chain(declarations, overcloud.deployment.catalog.declarations(name))
    return not any(parameter.role_specific for _, parameter in everywhere)


def _role_entries(overcloud: Overcloud) -> Iterator[tuple[Setting, Role, str]]:
    names = overcloud.parameter_names
    for setting in names.settings():
        if role := overcloud.role_parameter_maps.get(setting.key):
            yield from (
                (setting, role, name)
                for name in _keys(setting)
                if name not in names.read_by_own_templates
            )


def _hiera_settings(overcloud: Overcloud) -> Iterator[Setting]:
    names = overcloud.parameter_names
    return (setting for setting in names.settings() if setting.key in overcloud.hiera_maps)


def _keys(setting: Setting) -> list[str]:
    return [key for key in as_map(setting.value) if isinstance(key, str)]
