"""Keys that no Puppet class takes."""

import re
from collections.abc import Iterator

from composer.base.document import leaves
from composer.base.rule import Rule
from composer.base.wording import nearest
from composer.checks.blame import at_key
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
from composer.templates.puppet import IDLE, MODULES, TAKEN, PuppetModule, PuppetModules

_KEY = re.compile(r"[a-z]\w*(?:::[\w-]+)+")

UNKNOWN_HIERA_KEY = Rule(
    "unknown-hiera-key",
    "warning",
    """A key in ExtraConfig, <Role>ExtraConfig or NodeDataLookup names a class or parameter that the
    release's Puppet module lacks, or keeps with no effect. The setting is lost in silence. Modules
    that are not recorded, and keys that a manifest, a template or another value looks up, are left
    alone. In Red Hat's builds a key of a later release is a note: it may be backported.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeExtraConfig:
    -     nova::compute::reserved_host_mem: 8192
    +     nova::compute::reserved_host_memory: 8192
    """,
)


@checks(UNKNOWN_HIERA_KEY)
def unknown_keys(overcloud: Overcloud) -> Iterator[Problem]:
    maps = [overcloud.parameter(name) for name in overcloud.hiera_maps]
    maps += [node for _, node in overcloud.parameter("NodeDataLookup").entries()]
    entries = [(key, value) for each in maps for key, value in each.entries() if not value.stock]
    modules = overcloud.puppet.modules
    problems = [
        problem._replace(key=key)
        for key, value in entries
        if _KEY.fullmatch(key.removeprefix("::")) and not key.endswith("firewall_rules")
        if (problem := _judge(overcloud, modules, key, value))
    ]
    if problems:
        looked_up = named_in_own_values(overcloud)
        yield from (problem for problem in problems if problem.key not in looked_up)


def named_in_own_values(overcloud: Overcloud) -> set[str]:
    data = [setting.value for setting in overcloud.parameter_names.settings()]
    data += [each.data for each in overcloud.deployment.files.user_templates.values() if each]
    texts = (text for _, text in leaves(data) if isinstance(text, str) and "::" in text)
    return {key for text in texts for key in _KEY.findall(text)}


def _judge(overcloud: Overcloud, modules: PuppetModules, key: str, value: Value) -> Problem | None:
    module = modules.of(key)
    if module is None:
        return _misspelt_module(modules, key, value)
    if module.mark(key) == TAKEN:
        return None
    release = overcloud.release
    earlier, later = module.releases_with(key)
    owner, _, name = key.rpartition("::")
    if module.mark(key) == IDLE or earlier:
        state = "has no effect" if module.mark(key) == IDLE else "is gone"
        successor = module.successor(key)
        fix = f"Use {successor}." if successor else "Remove it."
        return at_key(value, f"{key} {state} in {release.label}.", fix)
    if later:
        message = f"{key} is not read before {later[0].capitalize()}."
        return at_key(value, message, _advice(module, key), "note" if release.red_hat else None)
    if owner in module.classes:
        message = f"The class {owner} has no parameter {name} in {release.label}."
    elif owner in module.defined_types:
        message = f"{owner} is a defined type, so hiera does not fill its parameter {name}."
    elif key in module.classes:
        message = f"{key} is a class, and hiera takes each of its parameters as a key of its own."
    else:
        message = f"puppet-{module.name} has no class {owner} in {release.label}."
    return at_key(value, message, _advice(module, key))


def _advice(module: PuppetModule, key: str) -> str:
    if meant := nearest(key, module.keys(), 0.95) or module.successor(key):
        return f"Did you mean {meant}?"
    owner, _, name = key.rpartition("::")
    taken = [each for each, mark in module.classes.get(owner, {}).items() if mark == TAKEN]
    if meant := nearest(name, taken):
        return f"Did you mean {owner}::{meant}?"
    raw = f"{module.name}::config::{module.name}_config"
    return (
        f"Remove it, or set the option through {raw}."
        if module.mark(raw) == TAKEN
        else "Remove it."
    )


def _misspelt_module(modules: PuppetModules, key: str, value: Value) -> Problem | None:
    """Only where the rest of the key is right."""
    written, _, rest = key.removeprefix("::").partition("::")
    meant = f"{nearest(written, MODULES)}::{rest}"
    module = modules.of(meant)
    if module and module.mark(meant) == TAKEN:
        return at_key(value, f"No Puppet module reads {key}.", f"Did you mean {meant}?")
    return None
