"""Values of ExtraConfig that Puppet refuses, or that hiera hides."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.schema import kind_of
from composer.base.wording import did_you_mean, listed
from composer.checks.blame import at_key, bare
from composer.checks.features.reading import on_each_role
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value
from composer.templates.puppet import TAKEN

# Those of an option, and then those that Puppet gives every resource.
_ATTRIBUTES = [
    "value", "secret", "ensure", "ensure_absent_val", "key_val_separator", "name", "provider",
    "alias", "audit", "before", "loglevel", "noop", "notify", "require", "schedule", "subscribe",
    "tag",
]  # fmt: skip
_FIXES = {
    dict: "Write its entries as keys, with no dashes.",
    list: "Put it in square brackets.",
    bool: "Write true or false, with no quotes.",
}

HIERA_VALUE = Rule(
    "hiera-value",
    "error",
    """A value in ExtraConfig or <Role>ExtraConfig is not of the kind that its class validates, or
    holds another hiera key that was indented too far. In a map of raw options, such as
    `nova::config::nova_config`, each entry must be `section/option: {value: ...}`. Puppet stops. It
    is a warning where the setting is only lost, or the class may not be included.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeExtraConfig:
          nova::config::nova_config:
    -       DEFAULT/shutdown_timeout: 120
    +       DEFAULT/shutdown_timeout: {value: 120}
    """,
)


def _own_entries(role: Role) -> Iterator[tuple[str, Value]]:
    return ((key, given) for key, given in role.hiera.items() if not given.stock and given.known)


@checks(HIERA_VALUE)
def refused_values(overcloud: Overcloud) -> Iterator[Problem]:
    yield from on_each_role(overcloud, _refused)
    yield from on_each_role(overcloud, _indented)


def _refused(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    puppet = overcloud.puppet
    for key, given in _own_entries(role):
        usage, owner = puppet.usage(key), key.rpartition("::")[0]
        kind = usage and usage.kind_of(key)
        is_quoted_off = isinstance(given.value, str) and given.value.lower() == "false"
        if usage and is_quoted_off and not kind and usage.is_switch(key):
            message = f"To Puppet any text is true, so this does not turn {key} off."
            yield at_key(given, message, "Remove the quotes.", "warning")
        is_option_map = usage and usage.resource_filled_by(key)
        if not (kind or is_option_map) or not puppet.may_include(role, owner):
            continue
        is_sure = puppet.services_including(role, owner)
        if kind and not isinstance(given.value, kind):
            if given.value not in (None, "") and not re.match("%{|<SERVICE", str(given.value)):
                message = f"Puppet takes {key} only as {kind_of(kind())}."
                yield at_key(given, message, _FIXES[kind], "error" if is_sure else "warning")
        elif is_option_map:
            for problem in _options(overcloud, given):
                yield problem if is_sure else problem._replace(severity="warning")


def _options(overcloud: Overcloud, options: Value) -> Iterator[Problem]:
    for name, given in options.entries():
        if _is_hiera_key(overcloud, name):
            continue
        # The key is not quoted unless it is whole, as its value may have run into it.
        if not re.search(r"\S/\S", name):
            message = f"A key of {options.name} is not in the form section/option."
            yield at_key(given, message, "Write it like DEFAULT/debug.", "error")
        elif not isinstance(given.value, dict) and not str(given.value).startswith("%{"):
            message = f"Puppet takes {bare(name.split()[0])} only as a map that holds its value."
            yield at_key(given, message, "Write it like {value: ...}.", "error")
        elif re.match(r"(?!DEFAULT/)(?i:default)/|\[", name):
            message = f"No service reads the section {bare(name.partition('/')[0])}."
            fix = "Write it with no brackets, and DEFAULT in capitals."
            yield at_key(given, message, fix, "warning")
        for attribute, value in given.entries() if "/" in name else ():
            if attribute not in _ATTRIBUTES and not _is_hiera_key(overcloud, attribute):
                message = f"Puppet refuses this key under {bare(name)}."
                fix = did_you_mean(attribute, _ATTRIBUTES[:3], "Give the option only a value.")
                yield at_key(value, message, fix, "error")


def _is_hiera_key(overcloud: Overcloud, key: str) -> bool:
    module = overcloud.puppet.modules.of(key)
    return bool(module and module.mark(key) == TAKEN)


def _indented(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    for outer, given in _own_entries(role):
        if re.fullmatch(r"\w+/\w+", outer):
            message = f"{bare(outer)} is an option of a service, and no key that Puppet looks up."
            fix = "Indent it under a map of raw options, such as nova::config::nova_config."
            yield at_key(given, message, fix, "warning")
        inner = given.entries()
        for key, value in (*inner, *(entry for _, each in inner for entry in each.entries())):
            if _is_hiera_key(overcloud, key):
                message = f"{key} lies inside {bare(outer)}, where hiera does not look for it."
                yield at_key(value, message, f"Indent it like {bare(outer)}.", "warning")


OPTION_DECLARED_TWICE = Rule(
    "option-declared-twice",
    "error",
    """A map of raw options, such as `nova::config::nova_config`, sets an option that a class of the
    same service already manages. Puppet stops with "Duplicate declaration". It is a warning where
    the class took the option up during this release, so that an early build may lack it.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeExtraConfig:
    -     nova::config::nova_config: {DEFAULT/resize_confirm_window: {value: 60}}
    +     nova::compute::resize_confirm_window: 60
    """,
)


@checks(OPTION_DECLARED_TWICE)
def options_declared_twice(overcloud: Overcloud) -> Iterator[Problem]:
    return on_each_role(overcloud, _declared_twice)


def _declared_twice(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    puppet = overcloud.puppet
    for key, options in _own_entries(role):
        usage = puppet.usage(key) if options.entries() else None
        if not usage or not (resource := usage.resource_filled_by(key)):
            continue
        services = puppet.services_including(role, key.rpartition("::")[0])
        for option, given in options.entries():
            for owner, parameter in usage.declarers(resource, option).items():
                if services & puppet.services_including(role, owner):
                    message = f"{owner} already declares {option}, so Puppet stops."
                    fix = f"Set {owner}::{parameter} instead." if parameter else "Remove it."
                    is_old = owner in usage.declarers(resource, option, releases_back=1)
                    yield at_key(given, message, fix, "error" if is_old else "warning")


HIERA_MAP_REPLACED = Rule(
    "hiera-map-replaced",
    "warning",
    """ExtraConfig and <Role>ExtraConfig both give a map of raw options under one key. Hiera does
    not merge them: the role gets its own map alone.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ExtraConfig:
          nova::config::nova_config: {DEFAULT/shutdown_timeout: {value: 120}}
        ComputeExtraConfig:
          nova::config::nova_config:
            DEFAULT/reboot_timeout: {value: 300}
    +       DEFAULT/shutdown_timeout: {value: 120}
    """,
)


@checks(HIERA_MAP_REPLACED)
def replaced_maps(overcloud: Overcloud) -> Iterator[Problem]:
    return on_each_role(overcloud, _replaced)


def _replaced(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    for key, shared in overcloud.parameter("ExtraConfig").entries():
        own = role.hiera[key]
        lost = [bare(name) for name, _ in shared.entries() if own.part(name).value is None]
        usage = overcloud.puppet.usage(key) if lost and own.entries() else None
        if usage and usage.resource_filled_by(key):
            options = listed(lost, most=3)
            message = f"This replaces ExtraConfig's {key}, so {role.name} loses {options}."
            yield at_key(own, message, "Repeat those options here.", "warning")
