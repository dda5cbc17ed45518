"""The files outside the tree that a composed environment leans on."""

import os
from collections.abc import Iterator, Sequence

from composer.base.resources import shipped
from composer.command.model import path_within
from composer.deployment.deployment import Deployment
from composer.deployment.files import TEMPLATE_SUFFIXES, Location, is_url
from composer.deployment.layer import REGISTRY
from composer.emit.layout import given_file
from composer.site.provisioning import PLAYBOOKS
from composer.spec.data_files import DATA_FILE_KINDS
from composer.spec.entries import COMPOSED_FOLDER, ComposedEntry
from composer.spec.planned import SpecDeployment
from composer.templates.names import is_type
lazy from composer.base.secrets.files import file_holds_secret

OWN_FOLDER = "services"
SITE_FOLDER = "site"


def named_files(entries: Sequence[ComposedEntry]) -> list[str]:
    """Those that the environment names itself, and that are not composed with it."""
    files = [e.value.path for e in entries if isinstance(e.value, Location) and not e.value.in_tree]
    files += [e.value for e in entries if _is_own_nic_layout(e)]
    return [path for path in dict.fromkeys(files) if not path_within(COMPOSED_FOLDER, path)]


def _is_own_nic_layout(entry: ComposedEntry) -> bool:
    is_path = isinstance(entry.value, str) and os.path.isabs(entry.value)
    return is_path and entry.key.endswith("NetworkConfigTemplate")


class Companions:
    """Sorts them into those that are copied into `folder`, lie in it already, or stay behind.

    A file goes with all that it names by a relative path, or not at all. It stays behind if one
    of them holds a secret, since the folder may be committed.
    """

    def __init__(
        self, planned: SpecDeployment, entries: Sequence[ComposedEntry], folder: str | None
    ) -> None:
        self._before: Deployment = planned.before
        self._layers = {layer.location: layer for layer in self._before.named_layers}
        self._verdicts: dict[Location, bool] = {}
        # Each by its path, with its path in the folder.
        self.copied: dict[str, str] = {}
        self.in_place: dict[str, str] = {}
        # All that were looked at.
        self.inputs = named_files(entries)
        given = filter(None, (given_file(planned, kind) for kind in DATA_FILE_KINDS))
        mapped = (
            e.value for e in entries if e.section == REGISTRY and isinstance(e.value, Location)
        )
        site: list[str] = []
        for start in dict.fromkeys((*mapped, *self._layers, *given)):
            if not start.in_tree and not path_within(COMPOSED_FOLDER, start.path):
                site += self._sort(start, folder)
        root = os.path.commonpath([os.path.dirname(path) for path in site]) if site else ""
        self.copied.update((x, f"{SITE_FOLDER}/{os.path.relpath(x, root)}") for x in site)

    def _sort(self, start: Location, folder: str | None) -> list[str]:
        """Gives the user's files that go with `start`, if it is to be copied."""
        group = self._with_references(start)
        self.inputs += (file.path for file in group if not file.in_tree)
        inside = folder and path_within(os.path.realpath(folder), _with_real_folder(start.path))
        if path_within(shipped("environments", OWN_FOLDER), start.path):
            self.copied.update((f.path, f"{OWN_FOLDER}/{os.path.basename(f.path)}") for f in group)
        elif inside:
            self.in_place[start.path] = f"./{inside}" if inside.startswith("-") else inside
        elif not any(file.in_tree or self._must_stay(file) for file in group):
            return [file.path for file in group if os.path.isfile(file.path)]
        return []

    def _with_references(self, start: Location) -> list[Location]:
        found = [start]
        for location in found:
            if not location.in_tree:
                paths = (path for path in self._references(location) if not os.path.isabs(path))
                named = dict.fromkeys(self._before.files.locate(path, location) for path in paths)
                found += [other for other in named if other not in found]
        return found

    def _references(self, location: Location) -> Iterator[str]:
        files = self._before.files
        if location in self._layers:
            targets = self._layers[location].section(REGISTRY).values()
            yield from (x for x in targets if isinstance(x, str) and not (is_type(x) or is_url(x)))
        elif location.path.endswith(TEMPLATE_SUFFIXES) and files.template(location):
            yield from (reference.written for reference in files.references(location))

    def _must_stay(self, file: Location) -> bool:
        if file not in self._verdicts and os.path.isfile(file.path):
            content = self._before.files.content(file)
            # A baremetal file's playbooks are named from its own folder, and may name anything.
            self._verdicts[file] = f"{PLAYBOOKS}:".encode() in content or file_holds_secret(
                file.path, content, self._before.declared_anywhere
            )
        return self._verdicts.get(file, False)


def _with_real_folder(path: str) -> str:
    return os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
