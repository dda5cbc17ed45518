"""What a template tree offers, whether it is a folder or a built-in summary of one."""

import contextlib
import functools
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from composer.base.document import Document
from composer.base.errors import CannotRunError, InputError
from composer.base.findings import Finding
from composer.base.yaml_loader import MAX_RENDERED_VALUES, MAX_VALUES
from composer.templates import names
from composer.templates.names import BASE_REGISTRY, SERVICE_PREFIX
from composer.templates.releases import Release
from composer.templates.render import JINJA_SUFFIX, is_jinja, renderings
from composer.templates.render import Definitions as Definitions
from composer.templates.template import Parameter, Template

_STOCK_ROLE = re.compile(r"roles/([^/]+)\.yaml")
_LISTED_SERVICE = rf"\n *- +{SERVICE_PREFIX}([\w:]+)".encode()


class Tree(ABC):
    """Templates that are not yet rendered. Paths are relative to the root."""

    release: Release
    # The folder that holds them, or that will hold them at deploy time.
    root: str
    _last: tuple[str, Catalog] | None = None

    @property
    @abstractmethod
    def description(self) -> str:
        """Which templates these are, to follow "Templates: " in a report."""

    @property
    def templates_argument(self) -> str | None:
        """What `--templates` takes to mean these again. None if `--release` alone does."""
        return None

    @property
    def deploy_root(self) -> str:
        """Where a deploy will find them, unless the user says otherwise."""
        return self.root

    @property
    @abstractmethod
    def files(self) -> Sequence[str]:
        """Those that a deploy can use, sorted."""

    @property
    @abstractmethod
    def jinja_words(self) -> frozenset[str]:
        """The attributes and quoted words in its Jinja: the keys and tags that it may read."""

    @abstractmethod
    def has(self, path: str) -> bool:
        """Whether the file is there before rendering."""

    @abstractmethod
    def yaml_of(self, path: str) -> bytes:
        """At least the keys and values of an environment or data file, each in its true place."""

    @abstractmethod
    def stock_role(self, name: str) -> Mapping[str, Any]: ...

    @abstractmethod
    def render(self, roles: Definitions, networks: Definitions) -> Catalog: ...

    def catalog(self, roles: Definitions, networks: Definitions) -> Catalog:
        """As `render`. Composing and importing ask for the same one several times."""
        subject, last = repr((roles, networks)), self._last
        if last is None or last[0] != subject:
            last = self._last = subject, self.render(roles, networks)
        return last[1]

    def document(self, path: str) -> Document:
        """An environment or data file that the tree has. Raises InputError if it is unreadable."""
        return Document(os.path.join(self.root, path), self.yaml_of(path))

    @functools.cached_property
    def plan_environments(self) -> Sequence[str]:
        """What plan-environment.yaml lists, base registry included; only that if there is none."""
        if not self.has(names.PLAN_ENVIRONMENT):
            return [BASE_REGISTRY]
        entries = self._listed(names.PLAN_ENVIRONMENT, "environments")
        paths = (entry.get("path") for entry in entries if isinstance(entry, dict))
        return [path for path in paths if isinstance(path, str)]

    @functools.cached_property
    def not_rendered(self) -> Sequence[Any]:
        return self._listed(names.JINJA_EXCLUDES, "name") if self.has(names.JINJA_EXCLUDES) else []

    @functools.cached_property
    def default_roles(self) -> Document:
        return self.document(names.DEFAULT_ROLES)

    @functools.cached_property
    def default_networks(self) -> Document:
        name = next(filter(self.has, names.DEFAULT_NETWORKS), None)
        return self.document(name) if name else Document(names.DEFAULT_NETWORKS[0], "[]")

    def stock_role_names(self) -> list[str]:
        return list(self._role_files)

    @functools.cached_property
    def stock_services(self) -> Mapping[str, frozenset[str]]:
        """The short names of each stock role's services."""
        return {name: frozenset(services) for name, services in self._service_lists().items()}

    def _service_lists(self) -> Mapping[str, list[str]]:
        return {name: self._services_in(path) for name, path in self._role_files.items()}

    def _services_in(self, path: str) -> list[str]:
        # Parsing the fifty files would take longer than a whole check.
        return b" ".join(re.findall(_LISTED_SERVICE, self.yaml_of(path))).decode().split()

    @functools.cached_property
    def _role_files(self) -> Mapping[str, str]:
        matches = filter(None, map(_STOCK_ROLE.fullmatch, self.files))
        return dict(sorted((match[1], match[0]) for match in matches))

    def _listed(self, path: str, key: str) -> list[Any]:
        data = self.document(path).data
        entries = data.get(key) if isinstance(data, dict) else None
        return entries if isinstance(entries, list) else []


class Catalog(ABC):
    """A tree rendered with some roles and networks. Paths are relative to its root.

    A file is read when it is first asked for, so ask for few.
    """

    # Whether `content` and `document` work. A built-in catalog holds facts, and no text.
    has_text: bool

    def __init__(self, tree: Tree, roles: Definitions, networks: Definitions) -> None:
        self.tree = tree
        sources = (path for path in tree.files if path.endswith(JINJA_SUFFIX))
        self._renderings = renderings(sources, tree.release, roles, networks, tree.not_rendered)
        self._templates: dict[str, Template | None] = {}
        self._environments: dict[str, Document] = {}

    def paths(self) -> Sequence[str]:
        """Every file after rendering, without the Jinja sources."""
        return sorted(self._plain_then_rendered)

    def has(self, path: str) -> bool:
        return path in self._renderings or self.tree.has(path)

    def is_rendered(self, path: str) -> bool:
        """Whether the file is there only after rendering."""
        return path in self._renderings and not self.tree.has(path)

    def content(self, path: str) -> bytes:
        """The file after rendering. Raises InputError if it cannot be read or rendered."""
        raise CannotRunError(
            f"The built-in catalog of {self.tree.release.label} does not hold the text of {path}. "
            f"Give a tree with --templates DIR, or --templates {self.tree.release.version}."
        )

    def document(self, path: str) -> Document:
        return self._parsed(path, self.content(path))

    def environment(self, path: str) -> Document:
        """Raises InputError if the file cannot be read."""
        if path not in self._environments:
            self._environments[path] = self._parsed(path, self._yaml_of(path))
        return self._environments[path]

    def template(self, path: str) -> Template | None:
        """None if the file is no Heat template. Raises InputError if it cannot be read."""
        if path not in self._templates:
            self._templates[path] = self._template(path)
        return self._templates[path]

    def look_ahead(self) -> None:  # noqa: B027
        """Says that `render_faults` will be asked for."""

    @functools.cached_property
    def render_faults(self) -> list[Finding]:
        """The first failure of each Jinja source, whether or not a deployment uses its files."""
        faults: dict[str, list[Finding]] = {}
        for path, (source, _) in self._renderings.items():
            try:
                if source not in faults:
                    self._try_rendering(path)
            except InputError as error:
                faults[source] = error.findings
        return [finding for findings in faults.values() for finding in findings]

    def templates_mentioning(self, word: str) -> Iterator[tuple[str, Template]]:
        """At least the readable templates that name `word`, the cheapest to read first."""
        for path in self._yaml_files[False]:
            with contextlib.suppress(InputError):
                if self._may_hold(path, word, template=True) and (found := self.template(path)):
                    yield path, found

    def environments_mentioning(self, word: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
        """At least the readable stock environments that name `word`; each section is a map."""
        for path in self._yaml_files[True]:
            with contextlib.suppress(InputError):
                if self._may_hold(path, word, template=False):
                    yield path, self._sections(path)

    def remembered(self, subject: object, test: Callable[[], bool]) -> bool:
        """The outcome of a test that depends on `subject` alone, from an earlier run if kept."""
        return test()

    @abstractmethod
    def save(self) -> None:
        """Keep what was read for the next run."""

    def declarations(self, name: str) -> Iterator[tuple[str, Parameter]]:
        """Each template in the tree that declares the parameter, in use or not."""
        for path, template in self.templates_mentioning(name):
            if name in template.parameters:
                yield path, template.parameters[name]

    def declarer(self, name: str) -> str | None:
        """One of those templates."""
        return next((path for path, _ in self.declarations(name)), None)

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

    @abstractmethod
    def _yaml_of(self, path: str) -> bytes: ...

    @abstractmethod
    def _template(self, path: str) -> Template | None: ...

    @abstractmethod
    def _may_hold(self, path: str, word: str, *, template: bool) -> bool:
        """False if the file lacks the word, or is not of the kind: a Heat template, or none."""

    def _try_rendering(self, path: str) -> None:
        self._yaml_of(path)

    def _parsed(self, path: str, content: bytes | str) -> Document:
        limit = MAX_RENDERED_VALUES if path in self._renderings else MAX_VALUES
        return Document(os.path.join(self.tree.root, path), content, limit)

    def _sections(self, path: str) -> Mapping[str, Any]:
        data = self.environment(path).data
        sections = data.items() if isinstance(data, dict) else ()
        return {name: entries for name, entries in sections if isinstance(entries, dict)}

    @functools.cached_property
    def _plain_then_rendered(self) -> list[str]:
        plain = (path for path in self.tree.files if path not in self._renderings)
        return [*(path for path in plain if not is_jinja(path)), *sorted(self._renderings)]

    @functools.cached_property
    def _yaml_files(self) -> Mapping[bool, list[str]]:
        """By whether they lie among the environments."""
        found: dict[bool, list[str]] = {False: [], True: []}
        for path in self._plain_then_rendered:
            if path.endswith(".yaml"):
                found[is_stock_environment(path)].append(path)
        return found


def is_stock_environment(path: str) -> bool:
    return path == BASE_REGISTRY or (
        path.startswith(names.ENVIRONMENT_FOLDERS) and path.endswith(".yaml")
    )
