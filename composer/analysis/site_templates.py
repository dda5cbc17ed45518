"""A user's own templates: the files that they name."""

from __future__ import annotations

from collections.abc import Iterator

from composer.base.document import KeyPath
from composer.deployment.files import Files, Location


def references(files: Files, location: Location) -> Iterator[tuple[KeyPath, Location]]:
    """The files that one of the user's templates nests or reads, and where it names each."""
    if not location.in_tree and files.template(location):
        yield from ((each.place.path, each.target) for each in files.references(location))
