"""What a template tree offers, whether it is a folder or a built-in summary of one."""

from __future__ import annotations

import functools
import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from composer.base.document import Document, Source
from composer.base.errors import CannotRunError
from composer.templates.names import BASE_REGISTRY, ENVIRONMENT_FOLDERS, SERVICE_PREFIX, short_name
from composer.templates.releases import Release
from composer.templates.template import Parameter, Template

Definitions = Sequence[Mapping[str, Any]]


class Tree(ABC):
    """Templates that are not yet rendered."""

    release: Release
    # The folder that holds them, or that will hold them at deploy time.
    root: str

    @property
    @abstractmethod
    def description(self) -> str:
        """Which templates these are, to follow "Templates: " in a report."""

    @property
    @abstractmethod
    def plan_environments(self) -> Sequence[str]:
        """What plan-environment.yaml lists, base registry included; only that if there is none."""

    @abstractmethod
    def has(self, path: str) -> bool:
        """Whether the file is there before rendering."""

    @abstractmethod
    def document(self, path: str) -> Document:
        """An environment or data file that the tree has. Raises InputError if it is unreadable."""

    @property
    @abstractmethod
    def default_roles(self) -> Source: ...

    @property
    @abstractmethod
    def default_networks(self) -> Source: ...

    @abstractmethod
    def stock_role_names(self) -> list[str]: ...

    @abstractmethod
    def stock_role(self, name: str) -> Mapping[str, Any]: ...

    @functools.cached_property
    def stock_services(self) -> Mapping[str, frozenset[str]]:
        """The short names of each stock role's services."""
        return {
            name: frozenset(map(short_name, self.stock_role(name)["ServicesDefault"]))
            for name in self.stock_role_names()
        }

    def jinja_sources(self) -> Mapping[str, str]:
        """By path. A built-in summary has none."""
        return {}

    @abstractmethod
    def render(self, roles: Definitions, networks: Definitions) -> Catalog: ...


class Catalog(ABC):
    """A tree rendered with some roles and networks. Paths are relative to its root.

    A file is read when it is first asked for, so ask for few.
    """

    tree: Tree
    # False for a built-in catalog, which has no defaults, long values or positions.
    whole: bool
    # Whether `content` and `document` work. A built-in catalog holds facts, and no text.
    has_text: bool

    def content(self, path: str) -> bytes:
        """The file after rendering. Raises InputError if it cannot be read or rendered."""
        raise CannotRunError(
            f"The built-in catalog of {self.tree.release.label} does not hold the text of {path}. "
            f"Give a tree with --templates DIR, or --templates {self.tree.release.version}."
        )

    def document(self, path: str) -> Document:
        return Document(os.path.join(self.tree.root, path), self.content(path))

    @abstractmethod
    def paths(self) -> Sequence[str]:
        """Every file after rendering, without the Jinja sources."""

    @abstractmethod
    def has(self, path: str) -> bool: ...

    @abstractmethod
    def template(self, path: str) -> Template | None:
        """None if the file is no Heat template. Raises InputError if it cannot be read."""

    @abstractmethod
    def environment(self, path: str) -> Source:
        """Raises InputError if the file cannot be read."""

    @abstractmethod
    def templates_mentioning(self, word: str) -> Iterator[tuple[str, Template]]:
        """At least the readable templates that hold `word`, the cheapest to read first."""

    @abstractmethod
    def environments_mentioning(self, word: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
        """At least the readable stock environments that hold `word`; each section is a map."""

    @abstractmethod
    def save(self) -> None:
        """Keep what was read for the next run."""

    def is_rendered(self, path: str) -> bool:
        """Whether the file is there only after rendering."""
        return self.has(path) and not self.tree.has(path)

    def declarations(self, name: str) -> Iterator[tuple[str, Parameter]]:
        """Each template in the tree that declares the parameter, in use or not."""
        for path, template in self.templates_mentioning(name):
            if name in template.parameters:
                yield path, template.parameters[name]

    @functools.cached_property
    def parameter_names(self) -> frozenset[str]:
        """Reads the whole tree."""
        templates = self.templates_mentioning("")
        return frozenset(name for _, template in templates for name in template.parameters)

    @functools.cached_property
    def shared_services(self) -> frozenset[str]:
        """Service keys that a template nests or an alias points to. Others depend on them."""
        templates = self.templates_mentioning(SERVICE_PREFIX)
        nested = [use.type for _, template in templates for use in template.uses]
        aliased = [
            str(target)
            for _, environment in self.environments_mentioning(SERVICE_PREFIX)
            for target in environment.get("resource_registry", {}).values()
        ]
        return frozenset(key for key in (*nested, *aliased) if key.startswith(SERVICE_PREFIX))


def is_stock_environment(path: str) -> bool:
    return path == BASE_REGISTRY or (
        path.startswith(ENVIRONMENT_FOLDERS) and path.endswith(".yaml")
    )
