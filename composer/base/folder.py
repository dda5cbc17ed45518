"""Writes a set of files into a folder: all or none, and never over someone else's file."""

import contextlib
import hashlib
import json
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from composer.base.errors import CannotRunError
from composer.base.files import InputFiles, read_file
from composer.base.record import Record
from composer.base.wording import listed

MANIFEST = ".compose-env.json"
# Lists the files that only their owner may read: a digest would let others guess a password.
PRIVATE_MANIFEST = ".compose-env.private.json"
IGNORE_FILE = ".gitignore"
_MANIFESTS = frozenset((MANIFEST, PRIVATE_MANIFEST))
# Version 1 took a user's file for its own if the two had the same name and content.
_VERSION = 2


class File(Record):
    content: bytes
    # Before the umask.
    mode: int = 0o666
    # The path of the file that this is a copy of.
    original: str | None = None

    @classmethod
    def copy_of(cls, path: str, content: bytes | None = None, mode: int = 0o777) -> File:
        """No more readable than the original, nor than `mode`. `content` is for an edited copy."""
        content = read_file(path) if content is None else content
        status = os.stat(path)
        if status.st_gid != os.getegid() and not status.st_mode & 0o004:
            # The copy will belong to another group.
            mode &= 0o707
        return cls(content, mode & (status.st_mode | 0o600), path)

    @property
    def is_private(self) -> bool:
        return not self.mode & 0o044


def write_folder(folder: str, files: Mapping[str, File], protected: Iterable[str] = ()) -> None:
    """Also removes what an earlier run wrote there and this one does not, unless it was edited.

    `protected` are the files that the command read or that its input names. They, and the
    originals of copies, are never written or removed, whatever a manifest says.
    """
    target = Path(folder).resolve()
    inputs = InputFiles([*protected, *(file.original for file in files.values() if file.original)])
    try:
        recorded, version = _read_manifests(target)
        ours = {
            name
            for name, digest in recorded.items()
            if target / name not in inputs and _holds(target, name, digest)
        }
        own = {
            name: file
            for name, file in files.items()
            if name in ours or not _is_in_place(target / name, file, inputs)
        }
        manifests = _manifests(own)
        if touched := [name for name in (*own, *_MANIFESTS) if target / name in inputs]:
            raise CannotRunError(
                f"{folder} holds {listed(touched)}, which this command takes as input. "
                "Nothing was written. Name another folder."
            )
        if foreign := [
            n for n in sorted(own) if n not in ours and not _may_write(target, n, own[n])
        ]:
            raise CannotRunError(
                f"{folder} holds {listed(foreign)}, which compose-env did not write or which "
                "changed since. Nothing was written. Move them away, or name another folder."
            )
        among_inputs = any(target in Path(path).parents for path in inputs.paths)
        stale = set() if version < _VERSION and among_inputs else ours - files.keys()
        _swap_in(target, {**own, **manifests}, stale | (_MANIFESTS - manifests.keys()))
    except OSError as error:
        raise CannotRunError(
            f"Cannot write to {folder}: {error.strerror}. It is as it was."
        ) from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_in_place(path: Path, file: File, inputs: InputFiles) -> bool:
    """Whether the user's own file is already there. It stays theirs."""
    is_theirs = file.original is not None or path in inputs
    return is_theirs and path.is_file() and path.read_bytes() == file.content


def _holds(target: Path, name: str, digest: object) -> bool:
    path = target / name
    # A link, or a name with `..`, would lead out of the folder.
    return path.resolve() == path and path.is_file() and _digest(path.read_bytes()) == digest


def _may_write(target: Path, name: str, file: File) -> bool:
    path = target / name
    is_free = path.resolve() == path and not os.path.lexists(path)
    return is_free or _holds(target, name, _digest(file.content))


def _manifests(files: Mapping[str, File]) -> dict[str, File]:
    manifests = {}
    for manifest, private, mode in ((MANIFEST, False, 0o666), (PRIVATE_MANIFEST, True, 0o600)):
        digests = {
            n: _digest(f.content) for n, f in sorted(files.items()) if f.is_private == private
        }
        if digests or not private:
            text = json.dumps({"version": _VERSION, "files": digests}, indent=2)
            manifests[manifest] = File(text.encode() + b"\n", mode)
    return manifests


def _read_manifests(target: Path) -> tuple[dict[str, object], int]:
    """Each file's digest as it was written, and the oldest version that recorded one."""
    recorded: dict[str, object] = {}
    version = _VERSION
    for path in (target / name for name in _MANIFESTS if os.path.lexists(target / name)):
        try:
            manifest = json.loads(path.read_bytes())
            version = min(version, manifest.get("version", 1))
            entries = manifest["files"].items()
        except ValueError, LookupError, TypeError, AttributeError, RecursionError:
            raise CannotRunError(f"{path} is damaged. Remove it, or name another folder.") from None
        recorded.update((n, d) for n, d in entries if not os.path.isabs(n) and "\0" not in n)
    return recorded, version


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
