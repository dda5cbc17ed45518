"""Copies of a user's files, laid out as the originals are, with the safe fixes made."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence

from composer.base.files import read_file
from composer.base.findings import Position
from composer.base.folder import IGNORE_FILE, PRIVATE_MANIFEST, File
from composer.base.record import Record
from composer.base.secrets.files import file_holds_secret
from composer.command.model import PathMap, path_within
from composer.deployment.deployment import Deployment
from composer.deployment.layer import REGISTRY
from composer.overcloud.parameters import Parameters
from composer.templates.template import Parameter
from composer.upgrading.edits import Edit, edited

OWNER_ONLY = 0o700


class _Link(Record):
    """One of the user's files names another."""

    position: Position
    written: str
    target: str


class Copies:
    """A file that holds a secret stays where it lies, unless it must change or is `required`.

    Whatever names it is then made to name the original.
    """

    def __init__(
        self,
        deployments: Sequence[Deployment],
        named: Iterable[str],
        edits: Iterable[Edit],
        *,
        required: bool,
    ) -> None:
        """`named` are the files that the command names. With `required`, each of them is copied."""
        self._parameters = [Parameters(each) for each in deployments]
        self._path_map = deployments[0].command.path_map
        self._edits: dict[str, list[Edit]] = {}
        for edit in dict.fromkeys(edits):
            self._edits.setdefault(os.path.abspath(edit.position.file), []).append(edit)
        removed = {
            e.position for each in self._edits.values() for e in each if e.action == "remove"
        }
        self._links: dict[str, list[_Link]] = {}
        for link in dict.fromkeys(x for each in deployments for x in _links(each, removed)):
            self._links.setdefault(os.path.abspath(link.position.file), []).append(link)
        roots = [path for path in map(os.path.abspath, named) if os.path.isfile(path)]
        # Whether each file to be copied holds a secret.
        self._secret: dict[str, bool] = {}
        for path in roots:
            self._take(path, required)
        # The path of each copy within the folder, by the absolute path of its original.
        self.names = _names(list(self._secret))
        self.made: set[Edit] = set()
        self.files = {name: self._copy(path) for path, name in self.names.items()}
        self.secret_files = sorted(name for path, name in self.names.items() if self._secret[path])

    def holds_secret(self, path: str, content: bytes) -> bool:
        return file_holds_secret(path, content, declarations=self._declarations)

    def _declarations(self, name: str) -> list[Parameter]:
        return [one for each in self._parameters for one in each.declarations(name)]

    def _take(self, path: str, required: bool) -> None:
        if path in self._secret:
            return
        is_secret = self.holds_secret(path, read_file(path))
        if required or not is_secret or self._changes(path, set()):
            self._secret[path] = is_secret
            for link in self._links.get(path, ()):
                self._take(link.target, False)

    def _changes(self, path: str, seen: set[str]) -> bool:
        """Whether it is edited, or leads to a file that is."""
        seen.add(path)
        targets = (link.target for link in self._links.get(path, ()) if link.target not in seen)
        return path in self._edits or any(self._changes(target, seen) for target in targets)

    def _copy(self, path: str) -> File:
        edits = [*self._edits.get(path, ()), *self._relinked(path)]
        content, made = edited(read_file(path), edits)
        self.made.update(made)
        return File.copy_of(path, content, OWNER_ONLY if self._secret[path] else 0o777)

    def _relinked(self, path: str) -> Iterator[Edit]:
        """A copy names the copies beside it, and the originals of the files that stay."""
        for position, written, target in self._links.get(path, ()):
            is_relative = not os.path.isabs(written.removeprefix("file://"))
            if target in self.names and not is_relative:
                beside = os.path.relpath(target, os.path.dirname(path))
                yield Edit("repath", position, written, beside)
            elif target not in self.names and is_relative:
                yield Edit("repath", position, written, on_undercloud(self._path_map, target))


def on_undercloud(path_map: PathMap, path: str) -> str:
    """Where a path of this machine lies on the undercloud, as far as --map tells."""
    path = os.path.abspath(path)
    for there, here in sorted(path_map.folders.items(), key=lambda pair: -len(pair[1])):
        if there != here and (inside := path_within(here, path)) is not None:
            return os.path.normpath(os.path.join(there, inside))
    return path


def ignoring(secret_files: Sequence[str]) -> Mapping[str, File]:
    """The file that keeps them out of git, if there are any."""
    names = (*secret_files, PRIVATE_MANIFEST)
    lines = ("/" + "".join(f"\\{c}" if c in "\\*?[ " else c for c in name) for name in names)
    return {IGNORE_FILE: File("".join(f"{x}\n" for x in lines).encode())} if secret_files else {}


def _links(deployment: Deployment, removed: set[Position]) -> Iterator[_Link]:
    named = [
        (setting.locate(value=True), setting.value, deployment.registry.target(setting))
        for layer in deployment.named_layers
        if not layer.location.in_tree
        for setting in layer.settings(REGISTRY)
        if setting.position not in removed
    ]
    for template in deployment.usage.user_templates:
        references = deployment.files.references(template)
        named += ((each.place.value_position, each.written, each.target) for each in references)
    for position, written, target in named:
        if target and not target.in_tree and os.path.isfile(target.path):
            yield _Link(position, written, target.path)


def _names(paths: Sequence[str]) -> dict[str, str]:
    root = os.getcwd()
    if not all(path_within(root, path) for path in paths):
        root = os.path.commonpath([os.path.dirname(path) for path in paths])
    return {path: os.path.relpath(path, root) for path in sorted(paths)}
