"""Types that lead nowhere, and wildcards that do something else than they seem to."""

import fnmatch
from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.spelling import Speller
from composer.base.wording import counted, listed
from composer.checks.rule import Problem, checks
from composer.deployment.heat_types import CORE_TYPES
from composer.deployment.layer import Setting
from composer.deployment.registry import Resolution
from composer.deployment.usage import DORMANT, SURE, cited, file_name, is_no_mapping
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import NONE, is_type

BROKEN_ALIAS = Rule(
    "broken-alias",
    "error",
    """A type is mapped to another that nothing defines, or the mappings form a loop. Heat refuses
    the stack. It is a warning while nothing uses the type.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
    -   OS::TripleO::Services::Snmp: OS::Heat::Nome
    +   OS::TripleO::Services::Snmp: OS::Heat::None
    """,
)


@checks(BROKEN_ALIAS)
def broken_aliases(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    registry, usage = deployment.registry, deployment.usage
    settings = registry.mappings.values()
    aliases = (s.key for s in settings if is_type(s.value) and not is_no_mapping(s))
    blamed: set[str] = set()
    # Those in use come first, so that a mapping which one of them follows is an error.
    for name in dict.fromkeys([*(nesting.type for nesting in usage.nestings), *aliases]):
        resolution = registry.resolve(name)
        if not resolution.chain or name.endswith("*"):
            continue
        if resolution.outcome == "loop":
            order = {layer: place for place, layer in enumerate(deployment.layers)}
            setting = max(resolution.chain, key=lambda s: (order[s.layer], s.key))
            message, fix = _loop(setting, resolution), "Map one of them to a template."
        elif resolution.is_dead_end and _is_known_to_be_dead(overcloud, resolution):
            setting = resolution.chain[-1]
            message = f"{setting.key} leads to {resolution.type}, which nothing defines."
            fix = _type_fix(overcloud, resolution.type, setting.key)
        else:
            continue
        if setting.key not in blamed:
            blamed.add(setting.key)
            needed = usage.types.get(name, DORMANT) < DORMANT
            severity: Severity | None = None if needed else "warning"
            yield Problem(setting.locate(value=True), setting.key, message, fix, severity, needed)


UNKNOWN_TYPE = Rule(
    "unknown-type",
    "error",
    """A template in use has a resource whose type neither Heat nor the registry defines.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::NodeUserData: firstboot.yaml
      # firstboot.yaml
      heat_template_version: queens
      resources:
    -   part: {type: OS::Heat::CloudConfg}
    +   part: {type: OS::Heat::CloudConfig}
    """,
)


@checks(UNKNOWN_TYPE, even_in_stock=True)
def unknown_types(overcloud: Overcloud) -> Iterator[Problem]:
    usage = overcloud.deployment.usage
    for nesting in usage.nestings:
        parent, resolution = nesting.parent, nesting.resolution
        if parent is None or resolution.chain or not resolution.is_dead_end:
            continue
        if nesting.certainty == DORMANT or not _is_known_to_be_dead(overcloud, resolution):
            continue
        message = f"{file_name(parent)} uses the type {nesting.type}, which nothing defines."
        fix = _type_fix(overcloud, nesting.type)
        sure = nesting.certainty == SURE or not parent.in_tree
        position = usage.place_of(nesting, "type")
        yield Problem(position, nesting.type, message, fix, None if sure else "warning")


WILDCARD_MAPPING = Rule(
    "wildcard-mapping",
    "warning",
    """A key that ends in * wins over every exact key that it matches, even a later one. Heat
    ignores a * elsewhere in a key, and a wildcard that is mapped to a file. It is an error when a
    type that was plainly meant stays as it is, or when the wildcard beats a mapping that comes with
    or after it.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
    -   OS::TripleO::Service::Aodh*: OS::Heat::None
    +   OS::TripleO::Services::Aodh*: OS::Heat::None
    """,
)


@checks(WILDCARD_MAPPING)
def wildcards(overcloud: Overcloud) -> Iterator[Problem]:
    for key, setting in overcloud.deployment.registry.mappings.items():
        if "*" in key and not setting.layer.is_base:
            yield from _wildcard_problems(overcloud, setting)


def _wildcard_problems(overcloud: Overcloud, setting: Setting) -> Iterator[Problem]:
    deployment = overcloud.deployment
    registry, key = deployment.registry, setting.key
    if "*" in key[:-1] or key not in registry.wildcards:
        condition = "at the end of a key" if "*" in key[:-1] else "if it leads to a type"
        message = f"{key} matches nothing: Heat honours a wildcard only {condition}."
        wanted = registry.target(setting) or setting.value
        meant = map(registry.resolve, fnmatch.filter(deployment.usage.types, key))
        lost = any((resolution.location or resolution.type) != wanted for resolution in meant)
        fix = "Map each type by its name."
        yield Problem(setting.position, key, message, fix, "error" if lost else None)
        return
    names = {*registry.mappings, *deployment.usage.types} - {key}
    matched = sorted(name for name in names if name.startswith(key[:-1]))
    if not matched and deployment.complete:
        yield Problem(setting.position, key, f"{key} matches no type.", "Correct or remove it.")
    beaten = [
        exact
        for exact in (registry.mappings.get(name) for name in matched if not name.endswith("*"))
        if exact and not exact.layer.is_base and _beats(overcloud, setting, exact)
    ]
    if beaten:
        more = f", and {counted(len(beaten) - 1, 'other')}" if beaten[1:] else ""
        message = (
            f"{key} overrides {beaten[0].key} ({cited(deployment, beaten[0])}){more}: "
            "a wildcard wins over an exact key, whatever their order."
        )
        layers = list(deployment.layers)
        later = any(layers.index(exact.layer) >= layers.index(setting.layer) for exact in beaten)
        fix = "Map the other types by name, without the wildcard."
        yield Problem(setting.position, key, message, fix, "error" if later else None)


def _beats(overcloud: Overcloud, wildcard: Setting, exact: Setting) -> bool:
    chain = overcloud.deployment.registry.resolve(exact.key).chain
    return bool(chain) and chain[0].key == wildcard.key and exact.value != wildcard.value


def _loop(setting: Setting, resolution: Resolution) -> str:
    others = [key for key in dict.fromkeys(s.key for s in resolution.chain) if key != setting.key]
    through = f", through {listed(others, most=4)}" if others else ""
    return f"{setting.key} leads back to itself{through}."


def _is_known_to_be_dead(overcloud: Overcloud, resolution: Resolution) -> bool:
    """An unread file may define the type, and a mapping that is no text has its own finding."""
    deployment = overcloud.deployment
    if resolution.type in deployment.registry.history:
        return False
    return deployment.complete or resolution.type.lower().startswith("os::heat")


def _type_fix(overcloud: Overcloud, name: str, alias: str = "") -> str:
    speller = Speller({*overcloud.deployment.registry.mappings, *CORE_TYPES} - {alias})
    meant = speller.slip(name) or speller.guess(name, 0.92)
    if meant is None and name.lower().endswith(("none", "noop", "null")):
        meant = NONE
    return f"Did you mean {meant}?" if meant else f"Map {name} in resource_registry."
