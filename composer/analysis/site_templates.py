"""A user's own templates: the files that they name, and what they hold wherever they lie."""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections.abc import Iterator
from typing import Any

from composer.base.document import KeyPath, leaves
from composer.base.errors import InputError
from composer.base.files import read_file
from composer.deployment.files import Files, Location
from composer.deployment.registry import is_url
from composer.templates.names import is_type


def references(files: Files, location: Location) -> Iterator[tuple[KeyPath, Location]]:
    """The files that one of the user's templates nests or reads, and where it names each."""
    template = None if location.in_tree else files.template(location)
    if template is None:
        return
    nested = {use.type for use in template.uses if not is_type(use.type)}
    for path, value in leaves(files.user_templates[location].data):
        names_file = path[-1] == "get_file" or (path[-1] == "type" and value in nested)
        if names_file and isinstance(value, str) and not is_url(value):
            yield path, files.locate(value, location)


class Fingerprints:
    """Equal for two files that hold the same, and that name files which hold the same."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._known: dict[Location, str] = {}

    def of(self, location: Location) -> str:
        if location not in self._known:
            # This stands for a stock file, a missing one, and one that leads back to itself.
            self._known[location] = location.path
            if not location.in_tree:
                with contextlib.suppress(InputError):
                    self._known[location] = hashlib.sha256(self._content(location)).hexdigest()
        return self._known[location]

    def _content(self, location: Location) -> bytes:
        if not location.path.endswith((".yaml", ".template")) or not self._files.template(location):
            return read_file(location.path)
        named = {tuple(at): self.of(file) for at, file in references(self._files, location)}
        data: Any = self._files.user_templates[location].data
        values = (repr((path, named.get(path, value))) for path, value in leaves(data))
        return json.dumps(sorted(values)).encode()
