"""Two deploy scripts that lie in two checkouts of the same files."""

import os
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from composer.command.model import path_within

type Folders = Mapping[str, str]


def own_checkout(
    script: str, other: str, folders: Folders, named_files: Callable[[Folders], set[str]]
) -> Folders:
    """`folders`, with each that leads into the checkout of `other` led into that of `script`.

    So is the working folder. Otherwise both scripts would read the same files, and never differ.
    A folder around `script` is its checkout if it has its own copy of a file that the script
    names, and of several such folders the one with the most.
    """
    unmoved, best, most = named_files(folders), folders, 0
    tried = [folders]
    for own, others in _pairs(os.path.abspath(script), os.path.abspath(other)):
        moved = {**folders, **dict(_moved(own, others, folders))}
        if moved in tried:
            continue
        tried.append(moved)
        files = named_files(moved)
        copies = sum(map(os.path.exists, files - unmoved))
        # A folder for an edge site, say, with a namesake of one of the files above it.
        is_part = path_within(others, own) is not None and _missing(files) > _missing(unmoved)
        if copies > most and not is_part:
            best, most = moved, copies
    return best


def _pairs(script: str, other: str) -> Iterator[tuple[str, str]]:
    """Folders around each, of which at most one holds both. Those equally far up come first."""
    own, others = ([str(each) for each in Path(path).parents] for path in (script, other))
    common = os.path.commonpath([own[0], others[0]])
    own, others = (folders[: folders.index(common) + 1] for folders in (own, others))
    pairs = [(abs(m - n), a, b) for m, a in enumerate(own) for n, b in enumerate(others) if a != b]
    return ((a, b) for _, a, b in sorted(pairs) if a != common or len(own) <= len(others))


def _moved(own: str, others: str, folders: Folders) -> Iterator[tuple[str, str]]:
    for there, here in {os.getcwd(): os.getcwd(), **folders}.items():
        inside = path_within(others, here)
        is_own = path_within(own, here) is not None and len(own) > len(others)
        if inside is not None and not is_own and os.path.exists(os.path.join(own, inside)):
            yield there, os.path.normpath(os.path.join(own, inside))


def _missing(files: set[str]) -> int:
    return sum(not os.path.exists(path) for path in files)
