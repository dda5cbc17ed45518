"""A template tree in a folder, and its catalog."""

from __future__ import annotations

import contextlib
import functools
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from composer.base.document import Document
from composer.base.errors import CannotRunError, InputError
from composer.base.files import read_file
from composer.base.findings import Position
from composer.templates.cache import Cache, digest
from composer.templates.catalog import Catalog, Definitions, Tree, is_stock_environment
from composer.templates.names import (
    BASE_REGISTRY,
    DEFAULT_NETWORKS,
    DEFAULT_ROLES,
    PLAN_ENVIRONMENT,
    SERVICE_PREFIX,
)
from composer.templates.releases import RELEASES, Release
from composer.templates.render import Renderer, is_jinja
from composer.templates.template import Template, index_template, without_outputs

_NOT_DEPLOYED = frozenset({"doc", "releasenotes", "tools", "tripleo_heat_templates", "zuul.d"})
# What Red Hat's builds say and no upstream tree does.
_RED_HAT_MARKS = (
    (PLAN_ENVIRONMENT, rb"(?m)^ *- +path: *environments/docker-ha.yaml"),
    ("deployment/nova/nova-compute-container-puppet.yaml", rb"default: .?x86_64=pc-q35-rhel9"),
)


def is_tree(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "overcloud.j2.yaml"))


class FolderTree(Tree):
    def __init__(self, folder: str, release: Release | None = None) -> None:
        if not is_tree(folder):
            raise CannotRunError(
                f"{folder} is not a TripleO template tree: it has no overcloud.j2.yaml. "
                "Correct --templates, or name a release with --release."
            )
        self.root = os.path.abspath(folder)
        self._contents: dict[str, bytes] = {}
        self.release = release or self._recognised_release()

    @property
    def description(self) -> str:
        return f"{self.root} ({self.release.label})"

    @functools.cached_property
    def plan_environments(self) -> Sequence[str]:
        if not self.has(PLAN_ENVIRONMENT):
            return [BASE_REGISTRY]
        plan = self.document(PLAN_ENVIRONMENT).data
        entries = plan.get("environments") if isinstance(plan, dict) else None
        return [
            entry["path"]
            for entry in (entries if isinstance(entries, list) else ())
            if isinstance(entry, dict) and isinstance(entry.get("path"), str)
        ]

    def _recognised_release(self) -> Release:
        branch = next(release for release in RELEASES.values() if self.has(release.telltale))
        for path, mark in _RED_HAT_MARKS:
            if branch.red_hat_numbers and self.has(path) and re.search(mark, self.content(path)):
                return branch._replace(red_hat=branch.red_hat_numbers[0])
        return branch

    def has(self, path: str) -> bool:
        return os.path.isfile(os.path.join(self.root, path))

    def content(self, path: str) -> bytes:
        if path not in self._contents:
            self._contents[path] = read_file(os.path.join(self.root, path))
        return self._contents[path]

    def document(self, path: str) -> Document:
        return Document(os.path.join(self.root, path), self.content(path))

    @functools.cached_property
    def files(self) -> list[str]:
        found = []
        for folder, folders, names in os.walk(self.root):
            prefix = f"{folder}/"[len(self.root) + 1 :]
            folders[:] = [
                name
                for name in folders
                if not name.startswith(".") and prefix + name.split(".egg")[0] not in _NOT_DEPLOYED
            ]
            found += [prefix + name for name in names if not name.startswith(".")]
        return sorted(found)

    @functools.cached_property
    def cache(self) -> Cache:
        return Cache(self.root)

    @functools.cached_property
    def default_roles(self) -> Document:
        return self.document(DEFAULT_ROLES)

    @functools.cached_property
    def default_networks(self) -> Document:
        name = next(filter(self.has, DEFAULT_NETWORKS), None)
        return self.document(name) if name else Document(DEFAULT_NETWORKS[0], "[]")

    def stock_role_names(self) -> list[str]:
        from tripleo_common.utils.roles import get_roles_list_from_directory

        folder = os.path.join(self.root, "roles")
        return list(get_roles_list_from_directory(folder)) if os.path.isdir(folder) else []

    def stock_role(self, name: str) -> Mapping[str, Any]:
        from tripleo_common.exception import RoleMetadataError
        from tripleo_common.utils.roles import validate_role_yaml

        path = f"roles/{name}.yaml"
        try:
            role: Mapping[str, Any] = validate_role_yaml(role_data=self.content(path))
        except (RoleMetadataError, LookupError, TypeError, ValueError):
            message = f"tripleo-common refuses the stock role {name}."
            position = Position(os.path.join(self.root, path))
            raise InputError.at(position, "roles-shape", message, "Restore the file.") from None
        return role

    @functools.cached_property
    def stock_services(self) -> Mapping[str, frozenset[str]]:
        # Parsing the fifty files, as stock_role does, would take longer than a whole check.
        entry = re.compile(rf"^ *- +{SERVICE_PREFIX}([\w:]+)", re.MULTILINE)
        return {
            match[1]: frozenset(entry.findall(_text(self.content(match[0]))))
            for match in map(re.compile(r"roles/(\w+)\.yaml").fullmatch, self.files)
            if match
        }

    def jinja_sources(self) -> Mapping[str, str]:
        return {path: _text(self.content(path)) for path in self.files if is_jinja(path)}

    def render(self, roles: Definitions, networks: Definitions) -> FolderCatalog:
        return FolderCatalog(self, roles, networks)


class FolderCatalog(Catalog):
    tree: FolderTree
    whole = True
    has_text = True

    def __init__(self, tree: FolderTree, roles: Definitions, networks: Definitions) -> None:
        self.tree = tree
        sources = tree.jinja_sources()
        self._renderer = Renderer(tree.root, sources, tree.release, roles, networks)
        excludes = tree.document("j2_excludes.yaml").data if tree.has("j2_excludes.yaml") else None
        self._rendered = self._renderer.outputs.keys() - set((excludes or {}).get("name") or ())
        inputs = repr((tree.release.name, roles, networks, list(sources))).encode()
        self._rendered_cache = Cache(digest(inputs, *map(tree.content, sources)))
        self._templates: dict[str, Template | None] = {}

    def paths(self) -> Sequence[str]:
        return sorted(self._rendered.union(p for p in self.tree.files if not is_jinja(p)))

    def has(self, path: str) -> bool:
        return path in self._rendered or self.tree.has(path)

    def content(self, path: str) -> bytes:
        if path not in self._rendered:
            return self.tree.content(path)
        text: str = self._rendered_cache.get(path, lambda: self._renderer.render(path))
        return text.encode()

    def template(self, path: str) -> Template | None:
        if path not in self._templates:
            stored = self._cached(path, "template", self._index)
            self._templates[path] = Template.from_json(stored) if stored else None
        return self._templates[path]

    def environment(self, path: str) -> Document:
        return Document(os.path.join(self.tree.root, path), self.content(path))

    def templates_mentioning(self, word: str) -> Iterator[tuple[str, Template]]:
        for path in self._mentioning(word, environments=False):
            with contextlib.suppress(InputError):
                if template := self.template(path):
                    yield path, template

    def environments_mentioning(self, word: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
        for path in self._mentioning(word, environments=True):
            with contextlib.suppress(InputError):
                yield path, self._cached(path, "environment", self._sections)

    def save(self) -> None:
        self.tree.cache.save()
        self._rendered_cache.save()

    @functools.cached_property
    def _yaml_paths(self) -> list[str]:
        paths = (path for path in self.paths() if path.endswith(".yaml"))
        return sorted(paths, key=self._rendered.__contains__)

    def _mentioning(self, word: str, *, environments: bool) -> Iterator[str]:
        encoded = word.encode(errors="replace")
        for path in self._yaml_paths:
            if is_stock_environment(path) != environments:
                continue
            try:
                content = self.content(path)
            except InputError:
                continue
            if encoded in content and (environments or b"heat_template_version" in content):
                yield path

    def _cached(self, path: str, kind: str, read: Callable[[str], Any]) -> Any:
        if path in self._rendered:
            return self._rendered_cache.get(f"{kind} {path}", lambda: read(path))
        return self.tree.cache.get(f"{kind} {digest(self.content(path))}", lambda: read(path))

    def _index(self, path: str) -> Template | None:
        text = _text(self.content(path))
        try:
            document = Document(path, without_outputs(text))
        except InputError:
            # An anchor may lie in the outputs; if not, this gives the fault its true line.
            document = self.environment(path)
        return index_template(document, text)

    def _sections(self, path: str) -> Mapping[str, Any]:
        data = self.environment(path).data
        sections = data.items() if isinstance(data, dict) else ()
        return {name: entries for name, entries in sections if isinstance(entries, dict)}


def _text(content: bytes) -> str:
    return content.decode("utf-8-sig", errors="replace")
