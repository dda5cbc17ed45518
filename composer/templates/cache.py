"""What earlier runs read from a tree, as JSON in the user's cache folder."""

import contextlib
import importlib.util
import itertools
import json
import os
import zlib
from collections.abc import Callable
from typing import Any

from composer.base.files import replace_file

MAX_FILES = 200
_LONGEST_TEXT = 2**20


def cache_folder(*names: str) -> str:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(home, "compose-env", *names)


def digest(*parts: bytes) -> str:
    """The hash by which Python keeps its own bytecode current. hashlib would load OpenSSL."""
    return importlib.util.source_hash(b"\0".join(parts)).hex()


def _code_digest() -> str:
    """Another version of the indexer may read other facts from the same text."""
    folder = os.path.dirname(__file__)
    names = sorted(name for name in os.listdir(folder) if name.endswith(".py"))
    stats = [os.stat(os.path.join(folder, name)) for name in names]
    return digest(repr([(stat.st_size, stat.st_mtime_ns) for stat in stats]).encode())


class Cache:
    """Entries are named by a digest of all that they depend on, so none can be stale.

    The file has a checksum, and then a line for each key and for each value, so that only the
    values in use are decoded. A cache that is damaged or cannot be written only costs time.
    """

    def __init__(self, subject: str) -> None:
        self._path = cache_folder("index", digest(f"{_code_digest()}{subject}".encode()) + ".jsonl")
        self._entries: dict[bytes, bytes] = {}
        self._changed = False
        with contextlib.suppress(OSError, ValueError), open(self._path, "rb") as stream:
            checksum, body = stream.readline(), stream.read()
            if int(checksum) == zlib.crc32(body):
                self._entries = dict(itertools.batched(body.split(b"\n"), 2, strict=True))
        self.is_new = not self._entries

    def __contains__(self, key: str) -> bool:
        return json.dumps(key).encode() in self._entries

    def get(self, key: str, compute: Callable[[], Any]) -> Any:
        """The value as JSON gives it back, so that a cold run and a warm one see the same."""
        name = json.dumps(key).encode()
        if name not in self._entries:
            value = compute()
            if isinstance(value, str) and len(value) > _LONGEST_TEXT:
                return value
            self._entries[name] = json.dumps(value, separators=(",", ":"), default=str).encode()
            self._changed = True
        return json.loads(self._entries[name].decode())

    def save(self) -> None:
        if not self._changed:
            return
        self._changed = False
        body = b"\n".join(itertools.chain.from_iterable(self._entries.items()))
        folder = os.path.dirname(self._path)
        with contextlib.suppress(OSError):
            os.makedirs(folder, mode=0o700, exist_ok=True)
            replace_file(self._path, f"{zlib.crc32(body)}\n{body.decode()}")
            newest_first = sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime)
            for entry in newest_first[MAX_FILES:]:
                os.unlink(entry.path)
