"""What the user's files hold, wherever they lie."""

import contextlib
import hashlib
from typing import Any

from composer.base.errors import InputError
from composer.base.nested import replaced_at
from composer.deployment.files import TEMPLATE_SUFFIXES, Files, Location

_LAYOUT = "network_config"


class Fingerprints:
    """Equal for two files that hold the same, and that name files which hold the same."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._known: dict[Location, str] = {}

    def of_template(self, location: Location) -> str:
        """Its comments, its description and the order of its keys do not count."""
        if location not in self._known:
            # This stands for a stock file, and for one that leads back to itself.
            self._known[location] = location.path
            if (data := self._resolved(location)) is None:
                self._known[location] = self.of_text(location)
            else:
                self._known[location] = _digest(repr(_ordered(data)).encode())
        return self._known[location]

    def of_text(self, location: Location) -> str:
        """A file that cannot be read equals only itself, unless it is declared absent."""
        if not location.in_tree and self._files.exists(location):
            with contextlib.suppress(InputError):
                return _digest(self._files.content(location))
        is_absent = self._files.is_declared_absent(location)
        return f"absent {location.path.rpartition('/')[2]}" if is_absent else location.path

    def around_layout(self, location: Location) -> str | None:
        """Of what a Heat NIC template does beside its layout. None if it is not the user's."""
        data = self._resolved(location)
        if data is None:
            return None
        parts = [_without_layout(data.get(name)) for name in ("resources", "outputs")]
        text = repr(_ordered(parts))
        # Then the parameters and conditions that are left out here would count too.
        is_closed = not any(word in text for word in ("'get_param'", "'if'", "'condition'"))
        return _digest(text.encode()) if is_closed else None

    def _resolved(self, location: Location) -> dict[Any, Any] | None:
        """The template, with a fingerprint in place of each file that it names."""
        files = self._files
        is_own = not location.in_tree and location.path.endswith(TEMPLATE_SUFFIXES)
        if not is_own or not files.template(location):
            return None
        named = {
            each.place.path: (self.of_text if is_text else self.of_template)(each.target)
            for each in files.references(location)
            for is_text in [each.place.path[-1] == "get_file"]
        }
        data: dict[Any, Any] = replaced_at(files.user_templates[location].data, named)
        data.pop("description", None)
        return data


def _without_layout(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {k: _without_layout(x) for k, x in value.items() if k not in (_LAYOUT, "description")}


def _ordered(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _ordered(value[key]) for key in sorted(value, key=repr)}
    return [_ordered(item) for item in value] if isinstance(value, list) else value


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
