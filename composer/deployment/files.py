"""The files of a deployment, inside the template tree or outside it."""

import functools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence

from composer.base.document import Document, Source, leaves
from composer.base.errors import InputError
from composer.base.files import MISSING_FILE, is_utf16, read_file
from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.base.wording import nearest
from composer.base.yaml_loader import INVALID_YAML
from composer.command.model import ABSENT_KINDS, DeployCommand, PathMap, path_within, short_path
from composer.deployment.place import Place
from composer.templates.catalog import Catalog
from composer.templates.releases import INSTALLED_TREE
from composer.templates.template import Template, index_template
lazy from composer.command.absent_files import absent_advice, likely_kind
lazy from composer.command.path_maps import MapAdvice

TEMPLATE_SUFFIXES = (".yaml", ".template")
_ISOLATION = "environments/network-isolation"


class Location(Record):
    """A file. In the tree, `path` is relative to its root; elsewhere it is absolute."""

    path: str
    in_tree: bool


class Reference(Record):
    written: str
    target: Location
    place: Place


class Files:
    """Opens each file once. `faults` gathers the templates that could not be read."""

    def __init__(
        self,
        catalog: Catalog,
        path_map: PathMap,
        tree_aliases: Iterable[str],
        *,
        command: DeployCommand | None = None,
        unwritten: Mapping[str, str] | None = None,
    ) -> None:
        self.catalog = catalog
        # The absolute path of each file outside the tree that `content` was asked for.
        self.opened: dict[str, None] = {}
        self._command = command or DeployCommand(path_map=path_map)
        self._named = NamedFiles(self._command)
        self._unwritten = unwritten or {}
        self.faults: dict[Location, list[Finding]] = {}
        # The user's own templates, by file.
        self.user_templates: dict[Location, Document] = {}
        self._path_map = path_map
        roots = {catalog.tree.root, INSTALLED_TREE, *map(os.path.abspath, tree_aliases)}
        self._roots = sorted(roots, key=len, reverse=True)
        self._templates: dict[Location, Template | None] = {}
        self._locations: dict[tuple[str, Location | None], Location] = {}

    def locate(self, path: str, beside: Location | None = None) -> Location:
        """`path` as written in the file `beside`, or on the command line."""
        if (path, beside) not in self._locations:
            self._locations[path, beside] = self._locate(path, beside)
        return self._locations[path, beside]

    def absolute(self, location: Location) -> str:
        root = self.catalog.tree.root
        return os.path.join(root, location.path) if location.in_tree else location.path

    def exists(self, location: Location) -> bool:
        if location.in_tree:
            return self.catalog.has(location.path)
        return location.path in self._unwritten or os.path.isfile(location.path)

    def is_declared_absent(self, location: Location) -> bool:
        """Whether it is missing because it is kept out of git."""
        kind = self._command.absent.get(self.absolute(location))
        return kind in ABSENT_KINDS and not self.exists(location)

    def content(self, location: Location, named_at: Position | None = None) -> bytes:
        """Raises InputError."""
        if location.in_tree:
            return self.catalog.content(location.path)
        if location.path in self._unwritten:
            return self._unwritten[location.path].encode()
        self.opened[location.path] = None
        return read_file(location.path, named_at)

    def fix_for_missing(self, location: Location) -> str:
        return self._named.fix_for_missing(self.absolute(location))

    def environment(self, location: Location, named_at: Position) -> Source:
        if not location.in_tree:
            if os.path.isdir(location.path):
                message = f"{location.path} is a folder."
                fix = "Name a file in it, or pass it with --environment-directory."
                raise MISSING_FILE.refusal(named_at, location.path, message, fix)
            return self._named.read(location.path, named_at, is_environment=True)
        if not self.catalog.has(location.path):
            raise self._not_in_tree(location.path, named_at)
        return self.catalog.environment(location.path)

    def template(self, location: Location) -> Template | None:
        """None if the file is missing, unreadable or no Heat template."""
        if location not in self._templates:
            try:
                self._templates[location] = self._read(location) if self.exists(location) else None
            except InputError as error:
                self.faults[location] = error.findings
                self._templates[location] = None
        return self._templates[location]

    def references(self, template: Location) -> Iterator[Reference]:
        """The files that one of the user's templates names with get_file or type."""
        document = self.user_templates[template]
        for path, value in leaves(document.data):
            if not isinstance(value, str) or is_url(value):
                continue
            if path[-1] == "get_file" or (path[-1] == "type" and value.endswith(TEMPLATE_SUFFIXES)):
                yield Reference(value, self.locate(value, template), Place(document, path))

    def _read(self, location: Location) -> Template | None:
        if location.in_tree:
            return self.catalog.template(location.path)
        content = self.content(location)
        document = self.user_templates[location] = Document(location.path, content)
        return index_template(document, content.decode(errors="replace"))

    def _locate(self, path: str, beside: Location | None) -> Location:
        if beside is None:
            return self._placed(os.path.abspath(path))
        path = path.removeprefix("file://")
        if not os.path.isabs(path):
            folder = os.path.dirname(self.absolute(beside))
            return self._placed(os.path.normpath(os.path.join(folder, path)))
        written = self._placed(os.path.normpath("/" + path.lstrip("/")))
        if written.in_tree:
            return written
        return self._placed(os.path.abspath(self._path_map.local(written.path)))

    def _placed(self, absolute: str) -> Location:
        for root in self._roots:
            inside = path_within(root, absolute)
            if inside is None:
                continue
            # A site may keep its own files in its copy of a tree that is not the one checked.
            if not self.catalog.has(inside) and os.path.isfile(absolute):
                break
            return Location(inside, True)
        return Location(absolute, False)

    def _not_in_tree(self, path: str, named_at: Position) -> InputError:
        # The files of upstream's own CI stand in for no other.
        paths = [each for each in self.catalog.paths() if each[:3] != "ci/" or path[:3] == "ci/"]
        if meant := namesake(path, paths, 0.8):
            fix = f"Did you mean {meant}?"
        else:
            fix = "Correct the path."
        if path.startswith(_ISOLATION) and self.catalog.tree.release.client.provisions == "all":
            fix = "Leave it out: this release provisions the networks of its network data."
        message = f"The {self.catalog.tree.release.label} templates have no {path or 'such file'}."
        return MISSING_FILE.refusal(named_at, path, message, fix)


def is_url(path: object) -> bool:
    return isinstance(path, str) and path.startswith(("http://", "https://", "ftp://"))


class NamedFiles:
    """Reads the user's files that a command names, and says how to find one that is missing."""

    def __init__(self, command: DeployCommand) -> None:
        self._command = command

    def read(self, path: str, named_at: Position, *, is_environment: bool = False) -> Document:
        try:
            content = read_file(path, named_at)
        except InputError as error:
            if os.path.exists(path):
                raise
            # A spec's command has no flags of the user's, and takes no --absent.
            declarable = is_environment and self._command.typed_flags
            fix = self._fix_for_environment(path) if declarable else self.fix_for_missing(path)
            raise InputError([finding._replace(fix=fix) for finding in error.findings]) from None
        if not is_environment and is_utf16(content):
            message = "The file is saved as UTF-16, and the client opens it as UTF-8."
            raise INVALID_YAML.refusal(Position(path), "", message, "Save it as UTF-8.")
        return Document(path, content)

    def fix_for_missing(self, path: str) -> str:
        if meant := sibling(path):
            return f"Did you mean {short_path(meant)}?"
        return self._maps.fix(path) or "Correct the path, or create the file before the check."

    def _fix_for_environment(self, path: str) -> str:
        # What provisioning writes is named much like the file that it is written from.
        meant = sibling(path)
        if meant and likely_kind(path) in (None, likely_kind(meant)):
            return self.fix_for_missing(path)
        return self._maps.fix(path) or absent_advice(path)

    @functools.cached_property
    def _maps(self) -> MapAdvice:
        return MapAdvice(self._command)


def namesake(path: str, paths: Sequence[str], cutoff: float) -> str | None:
    """Of the files whose own name is most like that of `path`, the nearest."""
    name = nearest(_stem(path), map(_stem, paths), cutoff)
    return nearest(path, (other for other in paths if _stem(other) == name), 0)


def sibling(path: str) -> str | None:
    """The file in the same folder that a slip in `path` may have meant."""
    try:
        with os.scandir(os.path.dirname(path)) as entries:
            files = [entry.path for entry in entries if entry.is_file()]
    except OSError, ValueError:
        return None
    # A Heat layout is no use where a Jinja one is wanted.
    is_jinja = path.endswith(".j2")
    return namesake(path, [each for each in files if not is_jinja or each.endswith(".j2")], 0.85)


def _stem(path: str) -> str:
    return os.path.basename(path).removesuffix(".j2").removesuffix(".yaml").removesuffix(".yml")
