"""A template tree in a folder, and its catalog."""

import contextlib
import copy
import functools
import os
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

lazy from tripleo_common.exception import RoleMetadataError
lazy from tripleo_common.utils.roles import validate_role_yaml

from composer.base import spare_core
from composer.base.errors import CannotRunError, InputError
from composer.base.files import INPUT_LIMIT, read_file
from composer.base.findings import Position
from composer.templates.cache import Cache, digest
from composer.templates.catalog import Catalog, Definitions, Tree
from composer.templates.red_hat import recognised
from composer.templates.releases import RELEASES, Release
from composer.templates.render import JINJA_SUFFIX, is_jinja, render_failure, takes_role_name
from composer.templates.template import Template, index_template, without_bulk
lazy from composer.templates.sandbox import USUAL_ALLOWANCE, RenderError, Sandbox

_NOT_DEPLOYED = ("doc/", "releasenotes/", "tools/", "tripleo_heat_templates", "zuul.d/")
# Their Jinja is rendered only to see that it can be, which is a third of a run with an empty cache.
_SELDOM_USED = ("ci/", "environments/", "extraconfig/", "network/config/", "network/ports/")
_JINJA_TAG = r"{[{%][^}\n]*"
_JINJA_WORD = r"\.(\w+)|['\"]([\w-]+)['\"]"
# The stock files' work grows with roles times networks, and with the square of either.
_WORK_PER_ROLE_AND_NETWORK = 20_000
_WORK_PER_PAIR = 1_000


def is_tree(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "overcloud.j2.yaml"))


class FolderTree(Tree):
    def __init__(self, folder: str, release: Release | None = None) -> None:
        if not os.path.exists(folder):
            raise CannotRunError(
                f"{folder} does not exist here. "
                "Name a release with --release, or a tree with --templates DIR."
            )
        if not is_tree(folder):
            raise CannotRunError(
                f"{folder} is not a TripleO template tree: it has no overcloud.j2.yaml. "
                "Correct --templates, or name a release with --release."
            )
        self.root = os.path.abspath(folder)
        self._contents: dict[str, bytes] = {}
        # Those that a listing has shown to be files, which spares a system call for each.
        self._listed_files: set[str] = set()
        self.release = release or recognised(
            next(branch for branch in RELEASES.values() if self.has(branch.telltale)),
            lambda path: self.text(path) or "",
        )

    @property
    def description(self) -> str:
        return f"{self.root} ({self.release.label})"

    @property
    def templates_argument(self) -> str:
        return self.root

    def has(self, path: str) -> bool:
        return path in self._listed_files or os.path.isfile(os.path.join(self.root, path))

    def content(self, path: str) -> bytes:
        if path not in self._contents:
            self._contents[path] = read_file(os.path.join(self.root, path))
        return self._contents[path]

    def yaml_of(self, path: str) -> bytes:
        return self.content(path)

    def text(self, path: str) -> str | None:
        return _decoded(self.content(path)) if self.has(path) else None

    @functools.cached_property
    def files(self) -> list[str]:
        return sorted(self._files_under(""))

    def _files_under(self, prefix: str) -> Iterator[str]:
        # Rendering visits every folder.
        ending = JINJA_SUFFIX if prefix.startswith(_NOT_DEPLOYED) else ""
        with contextlib.suppress(OSError), os.scandir(f"{self.root}/{prefix}") as entries:
            for entry in entries:
                if (name := entry.name)[0] == ".":
                    continue
                if entry.is_dir(follow_symlinks=False):
                    yield from self._files_under(f"{prefix}{name}/")
                elif name.endswith(ending):
                    if entry.is_file(follow_symlinks=False):
                        self._listed_files.add(prefix + name)
                    elif os.path.isdir(entry):
                        continue
                    yield prefix + name

    @functools.cached_property
    def jinja_digest(self) -> str:
        return digest(repr(self._jinja_files).encode(), *map(self.content, self._jinja_files))

    @functools.cached_property
    def _jinja_files(self) -> list[str]:
        return [path for path in self.files if is_jinja(path) and self.has(path)]

    @functools.cached_property
    def jinja_words(self) -> frozenset[str]:
        return frozenset(self.cache.get(f"words {self.jinja_digest}", self._words_in_tags))

    def _words_in_tags(self) -> list[str]:
        texts = (self.text(path) or "" for path in self._jinja_files)
        tags = "\n".join({tag for text in texts for tag in re.findall(_JINJA_TAG, text)})
        return list({attribute or quoted for attribute, quoted in re.findall(_JINJA_WORD, tags)})

    @functools.cached_property
    def cache(self) -> Cache:
        return Cache(self.root)

    def stock_role(self, name: str) -> Mapping[str, Any]:
        path = f"roles/{name}.yaml"
        try:
            role: Mapping[str, Any] = validate_role_yaml(role_data=self.content(path))
        except RoleMetadataError, LookupError, TypeError, ValueError:
            message = f"tripleo-common refuses the role in {os.path.join(self.root, path)}."
            raise CannotRunError(f"{message} Restore the file.") from None
        return role

    def _service_lists(self) -> Mapping[str, list[str]]:
        files = self._role_files
        key = f"services {digest(repr(files).encode(), *map(self.content, files.values()))}"
        found: Mapping[str, list[str]] = self.cache.get(key, super()._service_lists)
        return found

    def render(self, roles: Definitions, networks: Definitions) -> FolderCatalog:
        return FolderCatalog(self, roles, networks)


class FolderCatalog(Catalog):
    tree: FolderTree
    has_text = True

    def __init__(self, tree: FolderTree, roles: Definitions, networks: Definitions) -> None:
        # A template can change the lists and maps that it is given.
        super().__init__(tree, copy.deepcopy(roles), copy.deepcopy(networks))
        self._rendered_cache = Cache(repr((tree.release.name, roles, networks, tree.jinja_digest)))
        self._includes_other_files = False
        self._rendered: dict[str, bytes] = {}
        self._runaways: dict[str, InputError] = {}
        self._wait_for_sound: Callable[[], list[str]] = list
        subnets = (network.get("subnets") for network in networks)
        self._subnets = len(networks) + sum(len(each) for each in subnets if isinstance(each, dict))

    def content(self, path: str) -> bytes:
        if path not in self._renderings:
            return self.tree.content(path)
        if path not in self._rendered:
            text = self._rendered_cache.get(path, lambda: self._render(path))
            self._rendered[path] = text.encode(errors="replace")
        return self._rendered[path]

    def declarer(self, name: str) -> str | None:
        """A search reads much of the tree, so the file that the last one found is tried first."""
        key = f"declarer {name}"
        if key in self._rendered_cache:
            last: str = self._rendered_cache.get(key, str)
            with contextlib.suppress(InputError):
                if (template := self.template(last)) and name in template.parameters:
                    return last
        if found := super().declarer(name):
            self._rendered_cache.get(key, lambda: found)
        return found

    def look_ahead(self) -> None:
        has_begun = self._wait_for_sound is not list
        if self._rendered_cache.is_new and not has_begun and spare_core.is_at_hand():
            self._sandbox  # noqa: B018 - so that Jinja is imported once
            self._wait_for_sound = spare_core.start(self._sound_renderings)

    def remembered(self, subject: object, test: Callable[[], bool]) -> bool:
        return bool(self._rendered_cache.get(f"test {digest(ascii(subject).encode())}", test))

    def save(self) -> None:
        self.tree.cache.save()
        # The cache's name says nothing of such files.
        if not self._includes_other_files:
            self._rendered_cache.save()

    def _yaml_of(self, path: str) -> bytes:
        return self.content(path)

    def _try_rendering(self, path: str) -> None:
        """The largest texts are not kept, but that they render is."""

        def renders() -> bool:
            is_known = path.startswith(_SELDOM_USED) and path in self._known_to_render
            return is_known or bool(self.content(path))

        self._rendered_cache.get(f"renders {path}", renders)

    @functools.cached_property
    def _known_to_render(self) -> frozenset[str]:
        return frozenset(self._wait_for_sound())

    def _sound_renderings(self) -> list[str]:
        """Raises InputError at the first fault, which leaves all of them to be tried again."""
        paths = [path for path in self._renderings if path.startswith(_SELDOM_USED)]
        for path in paths:
            self._render(path)
        return [] if self._includes_other_files else paths

    def _template(self, path: str) -> Template | None:
        stored = self._cached(path, "template", self._index)
        return Template.from_json(stored) if stored else None

    def _sections(self, path: str) -> Mapping[str, Any]:
        sections: Mapping[str, Any] = self._cached(path, "environment", super()._sections)
        return sections

    def _may_hold(self, path: str, word: str, *, template: bool) -> bool:
        # The largest texts are not kept, and their facts are cheaper than rendering them again.
        if template and path in self._renderings and self._has_only_facts_of(path):
            return True
        content = self.content(path)
        holds = word.encode(errors="replace") in content
        return holds and (b"heat_template_version" in content) == template

    def _has_only_facts_of(self, path: str) -> bool:
        return path not in self._rendered_cache and f"template {path}" in self._rendered_cache

    def _cached(self, path: str, kind: str, read: Callable[[str], Any]) -> Any:
        if path in self._renderings:
            return self._rendered_cache.get(f"{kind} {path}", lambda: read(path))
        return self.tree.cache.get(f"{kind} {digest(self.content(path))}", lambda: read(path))

    def _index(self, path: str) -> Template | None:
        text = _decoded(self.content(path))
        try:
            document = self._parsed(path, without_bulk(text))
        except InputError:
            # An anchor may lie in the outputs; if not, this gives the fault its true line.
            document = self.document(path)
        return index_template(document, text)

    def _render(self, path: str) -> str:
        source, variables = self._renderings[path]
        if source in self._runaways:
            raise self._runaways[source]
        if takes_role_name(source, self.tree.text(source) or ""):
            variables = {**variables, "role": variables["role"]["name"]}
        roles = len(variables.get("roles", ()))
        work = (roles + 1) * (self._subnets + 1) * _WORK_PER_ROLE_AND_NETWORK
        work += (roles**2 + self._subnets**2) * _WORK_PER_PAIR
        try:
            return self._sandbox.render(source, variables, USUAL_ALLOWANCE + work)
        except RenderError as error:
            if not error.runaway:
                raise render_failure(error.position, source, error.reason) from None
            self._runaways[source] = _runaway(error.position, source, error.reason)
            raise self._runaways[source] from None

    @functools.cached_property
    def _sandbox(self) -> Sandbox:
        def read(path: str) -> str | None:
            self._includes_other_files |= not is_jinja(path) or path.startswith(_NOT_DEPLOYED)
            return self.tree.text(path)

        return Sandbox(self.tree.root, read)


def _runaway(position: Position, source: str, reason: str) -> InputError:
    message = f"{source} was not rendered to its end: {reason}."
    return INPUT_LIMIT.refusal(position, source, message, "Make its loops and values smaller.")


def _decoded(content: bytes) -> str:
    return content.decode("utf-8-sig", errors="replace")
