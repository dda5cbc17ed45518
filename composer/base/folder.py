"""Writes a set of files into a folder: all or none, and never over someone else's file."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from composer.base.errors import CannotRunError
from composer.base.wording import listed

MANIFEST = ".compose-env.json"


class File(NamedTuple):
    content: bytes
    # Before the umask.
    mode: int = 0o666


def write_folder(folder: str, files: Mapping[str, File]) -> None:
    """Also removes what an earlier run wrote there and this one does not, unless it was edited."""
    target = Path(folder).resolve()
    digests = {name: _digest(file.content) for name, file in sorted(files.items())}
    manifest = File(json.dumps({"version": 1, "files": digests}, indent=2).encode() + b"\n")
    try:
        written = _still_as_written(target)
        foreign = [
            name
            for name, digest in digests.items()
            if name not in written and not _may_write(target, name, digest)
        ]
        if foreign:
            raise CannotRunError(
                f"{folder} holds {listed(foreign)}, which compose-env did not write or which "
                "changed since. Nothing was written. Move them away, or name another folder."
            )
        _swap_in(target, {**files, MANIFEST: manifest}, written - files.keys())
    except OSError as error:
        raise CannotRunError(
            f"Cannot write to {folder}: {error.strerror}. It is as it was."
        ) from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _holds(target: Path, name: str, digest: object) -> bool:
    path = target / name
    # A link, or a name with `..`, would lead out of the folder.
    return path.resolve() == path and path.is_file() and _digest(path.read_bytes()) == digest


def _may_write(target: Path, name: str, digest: str) -> bool:
    path = target / name
    return (path.resolve() == path and not os.path.lexists(path)) or _holds(target, name, digest)


def _still_as_written(target: Path) -> set[str]:
    if not os.path.lexists(target / MANIFEST):
        return set()
    try:
        recorded = json.loads((target / MANIFEST).read_bytes())["files"].items()
    except (ValueError, LookupError, TypeError, AttributeError):
        message = f"{target / MANIFEST} is damaged. Remove it, or name another folder."
        raise CannotRunError(message) from None
    return {n for n, digest in recorded if not os.path.isabs(n) and _holds(target, n, digest)}


def _swap_in(target: Path, files: Mapping[str, File], stale: set[str]) -> None:
    """Everything is written in full first; then only renames remain, and each can be undone."""
    home = next(folder for folder in (target, *target.parents) if folder.exists())
    with tempfile.TemporaryDirectory(dir=home, prefix=".compose-env-") as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        for name, file in files.items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).touch(file.mode)
            (new / name).write_bytes(file.content)
        if home != target:
            target.parent.mkdir(parents=True, exist_ok=True)
            new.rename(target)
            return
        with contextlib.ExitStack() as undo:
            for name in (*stale, *files):
                for source, destination in _moves(name, target, new, old):
                    destination.parent.mkdir(parents=True, exist_ok=True)
                    os.rename(source, destination)
                    undo.callback(os.rename, destination, source)
            undo.pop_all()


def _moves(name: str, target: Path, new: Path, old: Path) -> Iterator[tuple[Path, Path]]:
    if (target / name).exists():
        yield target / name, old / name
    if (new / name).exists():
        yield new / name, target / name
