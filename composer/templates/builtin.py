"""The built-in catalogs, which stand in for the last commit of each branch."""

import functools
import os
import re
from collections.abc import Mapping
from typing import Any

from composer.base.errors import CannotRunError
from composer.base.findings import Position
from composer.templates import facts
from composer.templates.catalog import Catalog, Definitions, Tree
from composer.templates.outline import OPEN, PLACEHOLDER, Outline, UnmetNeedError, plain_text
from composer.templates.red_hat import with_red_hats_differences
from composer.templates.releases import INSTALLED_TREE, Release, release_named
from composer.templates.render import render_failure
from composer.templates.template import Template, template_of

_HEAT_TEMPLATE = "|heat_template_version:"
_BESIDE_OUTLINE = re.compile(r"^(service|role-specific) (.*)", re.MULTILINE)
_SECTION = re.compile(r"^(\w+):", re.MULTILINE)
_KEYED_SECTIONS = ("parameters", "resources")
_ENTRY = re.compile(r"\n  ([^\s:]+):((?:\n   .*)*)")
_NAME_WITH_GAP = re.compile(r"[\w:]*\0[\w:\0]*")
# It holds nothing of a deployment, so all releases can share it.
_parsed_outline = functools.cache(Outline)


def builtin_tree(release: Release, root: str = INSTALLED_TREE) -> BuiltinTree:
    """Its facts never change, so calls of the API share what was worked out from them.

    So a call that returns a stock value must copy it.
    """
    return _shared_tree(release.spelling, root)


@functools.lru_cache(maxsize=16)
def _shared_tree(spelling: str, root: str) -> BuiltinTree:
    return BuiltinTree(release_named(spelling), root)


class BuiltinTree(Tree):
    def __init__(self, release: Release, root: str = INSTALLED_TREE) -> None:
        self.release = release
        self.root = root
        self.facts = with_red_hats_differences(facts.read_facts(release.name), release)
        self._parse_parameter = functools.cache(facts.parse_parameter)
        self.template = functools.cache(self._template)

    @property
    def description(self) -> str:
        branch = f"{self.release.title} at {self.facts[facts.ORIGIN].strip()}"
        if self.release.red_hat:
            branch += f", with the known differences of {self.release.label}"
        return f"the built-in catalog of {branch}"

    @functools.cached_property
    def files(self) -> list[str]:
        return sorted(heading for heading in self.facts if heading[0] != "(")

    @functools.cached_property
    def jinja_words(self) -> frozenset[str]:
        return frozenset(self.facts[facts.JINJA_WORDS].split())

    def has(self, path: str) -> bool:
        return path in self.facts and path[0] != "("

    def yaml_of(self, path: str) -> bytes:
        if "|" not in self.facts[path] and facts.EMPTY not in self.facts[path]:
            raise CannotRunError(
                f"{path} of the {self.release.title} templates is no environment or data file. "
                "Name another file."
            )
        return plain_text(self.facts[path]).encode()

    def stock_role(self, name: str) -> Mapping[str, Any]:
        role: Mapping[str, Any] = self.document(f"roles/{name}.yaml").data[0]
        return role

    def outline(self, source: str) -> Outline:
        return _parsed_outline(self.facts[source])

    def render(self, roles: Definitions, networks: Definitions) -> BuiltinCatalog:
        return BuiltinCatalog(self, roles, networks)

    def _template(self, path: str) -> Template | None:
        return facts.parse_template(self.facts[path].split("\n"), self._parse_parameter)


class BuiltinCatalog(Catalog):
    tree: BuiltinTree
    has_text = False

    def __init__(self, tree: BuiltinTree, roles: Definitions, networks: Definitions) -> None:
        super().__init__(tree, roles, networks)
        self._definitions = roles, networks
        self._filled: dict[str, bytes] = {}
        self._bodies: dict[str, Any] = {}
        self._names_with_gaps: dict[str, list[list[str]]] = {}

    def save(self) -> None:
        """There is nothing to keep."""

    @functools.cached_property
    def shared_services(self) -> frozenset[str]:
        return frozenset(self.tree.facts[facts.SHARED_SERVICES].split())

    def _yaml_of(self, path: str) -> bytes:
        if path not in self._renderings:
            return self.tree.yaml_of(path)
        if path not in self._filled:
            source, variables = self._renderings[path]
            try:
                self._filled[path] = (
                    self.tree.outline(source).filled(variables).encode(errors="replace")
                )
            except UnmetNeedError as error:
                position = Position(os.path.join(self.tree.root, error.file or source), error.line)
                raise render_failure(position, source, error.reason) from None
        return self._filled[path]

    def _template(self, path: str) -> Template | None:
        if path not in self._renderings:
            return self.tree.template(path)
        template = template_of(self._declared(path), "")
        if template is None:
            return None
        # These show only in the parts that an outline leaves out.
        stated = _BESIDE_OUTLINE.findall(self.tree.facts[self._renderings[path].source])
        by_role = {name for verb, name in stated if verb == "role-specific"}
        return template._replace(
            parameters={
                name: parameter._replace(role_specific=True) if name in by_role else parameter
                for name, parameter in template.parameters.items()
            },
            service_name=dict(stated).get("service"),
        )

    def _declared(self, path: str) -> dict[str, Any]:
        """A rendered template's outline as data. Most entries recur, so each is parsed once."""
        _, *parts = _SECTION.split(self._yaml_of(path).decode())
        sections = dict(zip(parts[::2], parts[1::2]))
        if "heat_template_version" not in sections:
            return {}
        entries = {name: _ENTRY.findall(sections.pop(name, "")) for name in _KEYED_SECTIONS}
        new = list({body for each in entries.values() for _, body in each} - self._bodies.keys())
        text = "".join(f"{name}:{body}\n" for name, body in [*sections.items(), *enumerate(new)])
        data: dict[Any, Any] = self._parsed(path, text).data
        self._bodies.update({body: data.pop(number) for number, body in enumerate(new)})
        for name, each in entries.items():
            data[name] = {key: self._bodies[body] for key, body in each}
        return data

    def _may_hold(self, path: str, word: str, *, template: bool) -> bool:
        rendering = self._renderings.get(path)
        lines = self.tree.facts[rendering.source if rendering else path]
        holds = word in lines or (
            rendering is not None
            and self._may_spell(rendering.source, word)
            and word.encode(errors="replace") in self._yaml_of(path)
        )
        return holds and (_HEAT_TEMPLATE in lines) == template

    def _may_spell(self, source: str, word: str) -> bool:
        """Whether filling the outline in might give the word. Filling in all of them is slow."""
        if source not in self._names_with_gaps:
            lines = (line for line in self.tree.facts[source].split("\n") if OPEN in line)
            names = _NAME_WITH_GAP.findall(PLACEHOLDER.sub("\0", "\n".join(lines)))
            self._names_with_gaps[source] = [name.rstrip(":").split("\0") for name in set(names)]
        return any(
            all(part in word for part in parts) if any(parts) else word in self._data_text
            for parts in self._names_with_gaps[source]
        )

    @functools.cached_property
    def _data_text(self) -> str:
        return repr(self._definitions)
