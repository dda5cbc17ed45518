"""The built-in catalogs, which stand in for the official trees when composing."""

from __future__ import annotations

import functools
import json
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from composer.base.document import Document, KeyPath, Source
from composer.base.findings import Position
from composer.templates import facts
from composer.templates.catalog import Catalog, Definitions, Tree, is_stock_environment
from composer.templates.names import BASE_REGISTRY, DEFAULT_NETWORKS, DEFAULT_ROLES, short_name
from composer.templates.releases import INSTALLED_TREE, Release
from composer.templates.render import lower_name, nic_file, with_implied_tags
from composer.templates.template import Template

FACTS_PATH = os.path.join(os.path.dirname(__file__), facts.CATALOG_FILE)
_ANY_ROLE_LOWER = facts.ANY_ROLE.lower()

# The network that some lines need ("" for none), and the lines.
_Block = tuple[str, str]


class Summary(NamedTuple):
    """A stock file of which the catalog keeps the values but not their lines."""

    file: str
    data: Any

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        return Position(self.file)


@functools.cache
def _blocks(release: str) -> Mapping[str, list[_Block]]:
    with open(FACTS_PATH, encoding="ascii") as stream:
        text = stream.read()
    blocks = defaultdict(list)
    for part in text.removeprefix("== ").split("\n== "):
        if release in facts.spanned(part[: part.index("\n")]):
            for block in part.split("\n@ ")[1:]:
                heading, _, lines = block.partition("\n")
                path, _, network = heading.partition(" ")
                blocks[path].append((network, lines))
    return dict(blocks)


class BuiltinTree(Tree):
    def __init__(self, release: Release, root: str = INSTALLED_TREE) -> None:
        self.release = release
        self.root = root
        self.blocks = _blocks(release.name)

    @property
    def description(self) -> str:
        return f"the built-in catalog of {self.release.label}"

    @property
    def plan_environments(self) -> Sequence[str]:
        docker = ["environments/docker.yaml"] if self.release.name == "queens" else []
        with_ha = self.release.red_hat and self.release.major <= 11
        return [BASE_REGISTRY, *docker, *(["environments/docker-ha.yaml"] if with_ha else [])]

    def has(self, path: str) -> bool:
        return self._published.has(path)

    def document(self, path: str) -> Document:
        return Document(os.path.join(self.root, path), self._published.content(path))

    @functools.cached_property
    def _published(self) -> Any:
        from composer.templates.folder import FolderTree
        from composer.templates.official import official_tree

        return FolderTree(official_tree(self.release))

    def lines(self, heading: str) -> list[str]:
        return [line for _, lines in self.blocks[heading] for line in lines.splitlines()]

    @functools.cached_property
    def default_roles(self) -> Source:
        names = self.lines(facts.DEFAULT_ROLE_NAMES)[0].split()
        roles = [facts.parse_role(self.lines(f"(default)/{name}")) for name in names]
        return Summary(os.path.join(self.root, DEFAULT_ROLES), roles)

    @functools.cached_property
    def default_networks(self) -> Source:
        (stored,) = self.network_facts("default")
        return Summary(os.path.join(self.root, DEFAULT_NETWORKS[0]), json.loads(stored))

    def network_facts(self, verb: str) -> list[str]:
        stated = (line.partition(" ") for line in self.lines(facts.NETWORKS))
        return [rest for first, _, rest in stated if first == verb]

    def stock_role_names(self) -> list[str]:
        return sorted(path[8:] for path in self.blocks if path.startswith("(stock)/"))

    def stock_role(self, name: str) -> Mapping[str, Any]:
        return facts.parse_role(self.lines(f"(stock)/{name}"))

    def render(self, roles: Definitions, networks: Definitions) -> BuiltinCatalog:
        return BuiltinCatalog(self, roles, networks)


class _Variant(NamedTuple):
    """Stored lines, and the roles and the network that they are meant for."""

    lines: str
    roles: Definitions
    network: Mapping[str, Any]


class BuiltinCatalog(Catalog):
    tree: BuiltinTree
    whole = False
    has_text = False

    def __init__(self, tree: BuiltinTree, roles: Definitions, networks: Definitions) -> None:
        self.tree = tree
        self._roles = [with_implied_tags(role, tree.release) for role in roles]
        known = tree.network_facts("known")
        # Stored network name -> the real networks that it stands for.
        self._networks: dict[str, list[Mapping[str, Any]]] = defaultdict(list, {"": [{}]})
        for network in networks:
            if network.get("enabled") is not False:
                stored = network["name"] if network["name"] in known else facts.ANY_NETWORK
                self._networks[stored].append(network)
        self._files: dict[str, list[_Variant]] = defaultdict(list)
        for stored_path, blocks in tree.blocks.items():
            # Lines that need something come after those that they override.
            for block in () if stored_path.startswith("(") else sorted(blocks):
                for path, variant in self._variants(stored_path, block):
                    self._files[path].append(variant)
        self._templates: dict[str, Template | None] = {}

    def paths(self) -> Sequence[str]:
        return sorted(self._files)

    def has(self, path: str) -> bool:
        return path in self._files

    def template(self, path: str) -> Template | None:
        if path not in self._templates:
            self._templates[path] = facts.parse_template(self._lines(path))
        return self._templates[path]

    def environment(self, path: str) -> Source:
        sections = facts.parse_environment(self._lines(path))
        if path == BASE_REGISTRY:
            for role in self._roles:
                services = list(role.get("ServicesDefault") or ())
                sections["parameter_defaults"][f"{role['name']}Services"] = services
        return Summary(os.path.join(self.tree.root, path), sections)

    def templates_mentioning(self, word: str) -> Iterator[tuple[str, Template]]:
        for path in self._mentioning(word, environments=False):
            if template := self.template(path):
                yield path, template

    def environments_mentioning(self, word: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
        for path in self._mentioning(word, environments=True):
            yield path, self.environment(path).data

    def save(self) -> None:
        """There is nothing to keep."""

    @functools.cached_property
    def shared_services(self) -> frozenset[str]:
        return frozenset(self.tree.lines(facts.SHARED_SERVICES))

    def _mentioning(self, word: str, *, environments: bool) -> Iterator[str]:
        word = short_name(word)
        by_role = []
        for path, variants in self._files.items():
            if is_stock_environment(path) == environments:
                text = "".join([variant.lines for variant in variants])
                if word in text or ("interface" in text and word in facts.INTERFACE):
                    yield path
                elif "Any" in text or "ANY_" in text:
                    by_role.append(path)
        yield from (path for path in by_role if word in "\n".join(self._lines(path)))

    def _variants(self, path: str, block: _Block) -> Iterator[tuple[str, _Variant]]:
        needs, lines = block
        stored = needs.partition("+")[0]
        for network in self._networks.get(stored, ()):
            roles = self._roles
            if needs.startswith(facts.TAGGED):
                tag = needs.removeprefix(facts.TAGGED)
                roles = [role for role in roles if tag in role.get("tags", ())]
            elif needs.endswith(facts.ATTACHED):
                roles = [role for role in roles if network["name"] in role.get("networks", ())]
            name = _for_network(path, network) if network else path
            if _ANY_ROLE_LOWER in name:
                for role in roles:
                    yield _for_role(name, role), _Variant(lines, [role], network)
            elif roles:
                yield name, _Variant(lines, roles, network)

    def _lines(self, path: str) -> Iterator[str]:
        for text, roles, network in self._files.get(path, ()):
            for line in (_for_network(text, network) if network else text).splitlines():
                if facts.ANY_ROLE in line or "ANY_" in line or _ANY_ROLE_LOWER in line:
                    yield from _for_roles(line, roles)
                else:
                    yield line


def _for_role(text: str, role: Mapping[str, Any]) -> str:
    lower = role["name"].lower()
    text = text.replace(facts.ANY_NIC_FILE, nic_file(role))
    return text.replace(facts.ANY_ROLE, role["name"]).replace(_ANY_ROLE_LOWER, lower)


def _for_network(text: str, network: Mapping[str, Any]) -> str:
    text = text.replace(facts.ANY_NETWORK, network["name"])
    return text.replace(facts.ANY_NETWORK_LOWER, lower_name(network))


def _for_roles(line: str, roles: Definitions) -> Iterator[str]:
    for role in roles:
        filled = _for_role(line, role)
        for key in facts.NAMING_KEYS if "ANY_" in filled else ():
            if key in role:
                filled = filled.replace(facts.stand_in(key), role[key])
        if "ANY_" not in filled:
            yield filled
