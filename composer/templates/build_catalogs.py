"""Writes the built-in catalogs from the official trees."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from composer.templates import facts
from composer.templates.catalog import Definitions
from composer.templates.folder import FolderTree
from composer.templates.official import official_tree
from composer.templates.releases import RELEASES
from composer.templates.render import is_jinja

# A file, and one line about it.
_Fact = tuple[str, str]
# From Zed the default is to have no networks, and the usual ones are a sample.
_SAMPLE_NETWORKS = "network-data-samples/default-network-isolation.yaml"
_TAG_TEST = re.compile(r"'(\w+)' (?:not )?in role\.tags")
_ANY_NETWORK = {
    "name": facts.ANY_NETWORK,
    "name_lower": facts.ANY_NETWORK_LOWER,
    "vip": True,
    "ip_subnet": "192.0.2.0/24",
    "allocation_pools": [],
}


def catalog_text() -> str:
    holds_in: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for release in RELEASES.values():
        for network, (path, line) in set(_release_facts(FolderTree(official_tree(release)))):
            holds_in[path, network, line].append(release.name)
    parts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for (path, network, line), releases in holds_in.items():
        parts[facts.span(releases)][f"{path} {network}".rstrip()].append(line)
    text = []
    for span, blocks in sorted(parts.items()):
        text.append(f"== {span}")
        for heading, lines in sorted(blocks.items()):
            text += [f"@ {heading}", *sorted(filter(None, lines))]
    return "\n".join(text) + "\n"


def _release_facts(tree: FolderTree) -> Iterator[tuple[str, _Fact]]:
    """Each fact with what it needs, found by rendering with and without that."""
    always = _rendered_facts(tree, [])
    yield from (("", fact) for fact in (*always, *_unrendered_facts(tree)))
    sources = b"".join(tree.content(path) for path in tree.files if is_jinja(path)).decode()
    for tag in set(_TAG_TEST.findall(sources)):
        tagged = _rendered_facts(tree, [], tags=[tag]) - always
        yield from ((facts.TAGGED + tag, fact) for fact in tagged)
    usual = tree.default_networks.data or tree.document(_SAMPLE_NETWORKS).data
    for network in (*usual, _ANY_NETWORK):
        name, networks = str(network["name"]), [{**network, "enabled": True}]
        yield "", (facts.NETWORKS, f"known {name}")
        beside = _rendered_facts(tree, networks) - always
        yield from ((name, fact) for fact in beside)
        attached = _rendered_facts(tree, networks, networks={name: {"subnet": "any_subnet"}})
        yield from ((name + facts.ATTACHED, fact) for fact in attached - always - beside)


def _unrendered_facts(tree: FolderTree) -> Iterator[_Fact]:
    roles, networks = tree.default_roles.data, tree.default_networks.data
    yield facts.NETWORKS, f"default {json.dumps(networks, sort_keys=True)}"
    yield facts.DEFAULT_ROLE_NAMES, " ".join(role["name"] for role in roles)
    for role in roles:
        yield from ((f"(default)/{role['name']}", line) for line in facts.role_lines(role))
    for name in tree.stock_role_names():
        yield from ((f"(stock)/{name}", line) for line in facts.role_lines(tree.stock_role(name)))
    for key in tree.render(roles, networks).shared_services:
        yield facts.SHARED_SERVICES, key


def _rendered_facts(tree: FolderTree, network_data: Definitions, **role_keys: Any) -> set[_Fact]:
    role = {
        "name": facts.ANY_ROLE,
        "tags": [],
        "networks": {},
        "default_route_networks": [],
        "uses_deprecated_params": True,
        "deprecated_nic_config_name": facts.ANY_NIC_FILE,
        **{key: facts.stand_in(key) for key in facts.NAMING_KEYS},
        **role_keys,
    }
    catalog = tree.render([role], network_data)
    found = {(path, "") for path in catalog.paths() if "/" in path or path.endswith(".yaml")}
    for path, template in catalog.templates_mentioning(""):
        found.update((path, line) for line in facts.template_lines(template))
    for path, sections in catalog.environments_mentioning(""):
        # Values that are rendered from network data hold for no other network data.
        valued = "/network-environment" not in path or tree.has(path)
        found.update((path, line) for line in facts.environment_lines(sections, valued=valued))
    return found
