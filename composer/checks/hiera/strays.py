"""Names inside values of ExtraConfig that just miss an option or a network."""

import re
from collections.abc import Collection, Iterator

from composer.base.document import leaves
from composer.base.rule import Rule
from composer.base.wording import nearest
from composer.checks.blame import at_key, at_value, bare
from composer.checks.features.reading import on_each_role
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role

# Their drivers' options are read in several sections.
_WITH_BACKENDS = ("cinder", "glance", "manila")

STRAY_OPTION = Rule(
    "stray-option",
    "warning",
    """In a map of raw options, such as `nova::config::nova_config`, a section or a name just misses
    one that the Puppet module knows, or an option lies in another section than its own. Puppet
    writes it to the file, and the service passes over it.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ControllerExtraConfig:
          nova::config::nova_config:
    -       filter_schedulers/shuffle_best_same_weighed_hosts: {value: true}
    +       filter_scheduler/shuffle_best_same_weighed_hosts: {value: true}
    """,
)


@checks(STRAY_OPTION)
def stray_options(overcloud: Overcloud) -> Iterator[Problem]:
    return on_each_role(overcloud, _stray_options)


def _stray_options(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    for key, options in role.hiera.items():
        usage = overcloud.puppet.usage(key) if options.entries() and not options.stock else None
        if not usage or not (resource := usage.resource_filled_by(key)):
            continue
        known = usage.options(resource)
        for option, given in options.entries():
            # hiera-value speaks for other shapes, and for DEFAULT in small letters.
            is_plain = re.fullmatch(r"(?!(?!DEFAULT/)(?i:default)/)\w+/\w+", option)
            if not is_plain or option in known or given.part("ensure").value == "absent":
                continue
            if meant := _meant(option, known, has_backends=key.startswith(_WITH_BACKENDS)):
                message = f"The module knows {meant}, but no {bare(option)}."
                yield at_key(
                    given, message, "Correct it, or the service passes over it.", "warning"
                )


def _meant(option: str, known: Collection[str], *, has_backends: bool) -> str | None:
    section, _, name = option.partition("/")
    pairs = [each.partition("/")[::2] for each in sorted(known)]
    sections = {each for each, _ in pairs}
    if section not in sections:
        # A digit tells one back end or device from another.
        near = None if re.search(r"\d", section) else nearest(section, sections, 0.9)
        return f"{near}/{name}" if near and (not has_backends or (near, name) in pairs) else None
    homes = [each for each, other in pairs if other == name]
    # Short names, such as those of credentials and timeouts, are options of many sections.
    if len(homes) == 1 and name.count("_") > 1 and not has_backends:
        return f"{homes[0]}/{name}"
    near = nearest(name, [other for each, other in pairs if each == section], 0.95)
    is_slip = near and not re.search(r"\d", name + near)
    return f"{section}/{near}" if is_slip else None


STRAY_LOOKUP = Rule(
    "stray-lookup",
    "warning",
    """A value in ExtraConfig looks up a node's address by another spelling than the network's
    `name_lower`, or by the name of a leaf, or a role's own map looks up a network that the role is
    not on. The service gets an empty text, or the wrong address.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        ComputeExtraConfig:
    -     nova::my_ip: "%{hiera('InternalApi')}"
    +     nova::my_ip: "%{hiera('internal_api')}"
    """,
)


@checks(STRAY_LOOKUP)
def stray_lookups(overcloud: Overcloud) -> Iterator[Problem]:
    return on_each_role(overcloud, _stray_lookups) if overcloud.deployment.complete else iter(())


def _stray_lookups(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    for key, given in role.hiera.items():
        texts = (
            text for _, text in leaves([given.value]) if isinstance(text, str) and "%{" in text
        )
        names = (n for text in texts for n in re.findall(r"%\{\w+\(['\"]([\w-]+)['\"]\)", text))
        for name in () if given.stock or not overcloud.networks_are_known else names:
            if name in role.hiera:
                continue
            if network := overcloud.networks_by_lower.get(name):
                is_own = any(each.part(key).value is not None for each in role.hiera_maps)
                if is_own and network.isolated and network not in role.subnets:
                    message = f"{role.name} is not on {network.name}, so it has no address there."
                    yield at_value(given, message, "Look up a network of the role's.", "warning")
                continue
            if meant := _key_meant(overcloud, name):
                message = f"Hiera has no key {bare(name)}, so this lookup gives an empty text."
                yield at_value(given, message, f"Look up {meant}.", "warning")


def _key_meant(overcloud: Overcloud, name: str) -> str | None:
    """The key of the network that `name` misspells, or of which it names a leaf."""
    networks = overcloud.networks_by_lower
    prefix = "fqdn_" if name.startswith("fqdn_") else ""
    stem = re.sub("_(uri|subnet)$", "", name.removeprefix(prefix))
    # The longest first, as storage_mgmt begins with storage.
    for lower in () if stem in networks else sorted(networks, key=len, reverse=True):
        network = networks[lower]
        is_respelt = _letters(stem) in (_letters(lower), _letters(network.name))
        is_leaf = network.subnet_names.keys() & {stem, f"{stem}_subnet"}
        if is_respelt or is_leaf or re.fullmatch(rf"{re.escape(lower)}_?[a-z]*\d+", stem):
            is_given = name in str(overcloud.parameter("NodeDataLookup").value)
            return None if is_given else name.replace(stem, lower)
    return None


def _letters(name: str) -> str:
    return re.sub("[_-]", "", name.lower())
