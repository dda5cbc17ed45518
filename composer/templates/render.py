"""Which files rendering gives, and from what, as in a tree's tools/process-templates.py."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from composer.base.errors import InputError
from composer.base.files import ReadingRule
from composer.base.findings import Position
from composer.base.record import Record
from composer.templates.releases import Release

type Definitions = Sequence[Mapping[str, Any]]

ROLE_SUFFIX = ".role.j2.yaml"
_NETWORK_SUFFIX = ".network.j2.yaml"
JINJA_SUFFIX = ".j2.yaml"

RENDER_FAILED = ReadingRule(
    "render-failed",
    "error",
    """A `.j2.yaml` file of the templates cannot be rendered, because of a fault in it or in the
    roles data or network data. The client renders every such file, used or not, and stops at the
    first that fails.""",
    """
      $ compose-env check --release train -n networks.yaml
      # networks.yaml
      - name: Storage
        name_lower: storage
        ip_subnet: 172.16.1.0/24
        allocation_pools: [{start: 172.16.1.4, end: 172.16.1.250}]
    -   subnets:
    """,
)


class Rendering(Record):
    source: str
    variables: Mapping[str, Any]


def is_jinja(path: str) -> bool:
    return path.endswith((JINJA_SUFFIX, ".j2"))


def renderings(
    sources: Iterable[str],
    release: Release,
    roles: Definitions,
    networks: Definitions,
    excluded: Sequence[Any],
) -> dict[str, Rendering]:
    """By the path of the result. Only a role's or a network's own file can be `excluded`."""
    roles = [with_implied_tags(role, release) for role in roles]
    networks = [
        {**network, "idx": index, "name_lower": lower_name(network)}
        for index, network in enumerate(networks)
    ]
    return {
        output: Rendering(source, variables)
        for source in sources
        for output, variables in _outputs(source, roles, networks)
        if output not in excluded or "roles" in variables
    }


def render_failure(position: Position, source: str, reason: str) -> InputError:
    message = f"{source} cannot be rendered: {reason}."
    fix = "Correct this line, or give the roles data or network data what it needs."
    return RENDER_FAILED.refusal(position, source, message, fix)


def nic_file(role: Mapping[str, Any]) -> str:
    return str(role.get("deprecated_nic_config_name") or f"{role['name'].lower()}.yaml")


def lower_name(network: Mapping[str, Any]) -> str:
    return str(network.get("name_lower") or network["name"].lower())


def with_implied_tags(role: Mapping[str, Any], release: Release) -> Mapping[str, Any]:
    if not release.implied_tags:
        return role
    tags = role.get("tags", ())
    implied = (tag for tag, start in release.implied_tags.items() if role["name"].startswith(start))
    return {**role, "tags": [*tags, *(tag for tag in implied if tag not in tags)]}


def takes_role_name(source: str, text: str) -> bool:
    """Older role templates take the role's name where newer ones take the role."""
    return source.endswith(ROLE_SUFFIX) and "{{role.name}}" not in text


def _outputs(
    source: str, roles: Definitions, networks: Definitions
) -> Iterator[tuple[str, Mapping[str, Any]]]:
    folder, name = os.path.split(source)
    if name.endswith(ROLE_SUFFIX):
        for role in roles:
            output = f"{role['name'].lower()}-{name.removesuffix(ROLE_SUFFIX)}.yaml"
            if "network/config" in source:
                output = nic_file(role)
            yield os.path.join(folder, output), {"role": role, "networks": networks}
    elif name.endswith(_NETWORK_SUFFIX):
        word = "port" if folder.endswith("ports") else "network"
        for network in networks:
            if network.get("enabled") is not False:
                stem = name.removesuffix(_NETWORK_SUFFIX).replace(word, network["name_lower"])
                yield os.path.join(folder, f"{stem}.yaml"), {"network": network}
    else:
        yield source.removesuffix(JINJA_SUFFIX) + ".yaml", {"roles": roles, "networks": networks}
