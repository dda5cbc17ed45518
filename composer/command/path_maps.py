"""The `--map` options that would find a deployment's missing files in the checkout."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
lazy import shlex

from composer.base.files import content_if_any
from composer.command.model import (
    COMMAND_LINE,
    UNDERCLOUD_HOME,
    DeployCommand,
    PathMap,
    path_within,
    short_path,
)
from composer.templates.releases import INSTALLED_TREE

_MAX_FOLDERS = 5_000
_NOT_IN_CHECKOUT = (
    "The checkout has nothing of this name. Say where its folder is with --map FROM=TO, "
    "or what it holds with --absent PATH=KIND."
)
_HOME_PATH = rb"(?<![\w.$}-])/(?:home|root)/[\w./+-]{1,400}"


class MapAdvice:
    """Looks through the checkout once, and only when asked."""

    def __init__(self, command: DeployCommand) -> None:
        self._command = command
        script = command.position.file
        self._beside = os.getcwd() if script == COMMAND_LINE else _folder_of(script)

    def fix(self, path: str) -> str | None:
        """For a missing file: every `--map` that is lacking, if one of them would find this one."""
        wanted = self._on_undercloud(path)
        if wanted is None:
            return None
        maps = (
            self._maps if self._finds(self._maps, wanted) else self._cover([*self._missing, wanted])
        )
        if self._finds(maps, wanted):
            pairs = (f"{there}={short_path(here)}" for there, here in sorted(maps.items()))
            return f"Add {' '.join(f'--map {shlex.quote(pair)}' for pair in pairs)}"
        if path_within(UNDERCLOUD_HOME, wanted) and not os.path.isdir(os.path.dirname(path)):
            covered = any(path_within(there, wanted) for there in maps)
            if not covered and self._command.position.file != COMMAND_LINE:
                return _NOT_IN_CHECKOUT
            return None if covered else "Say where its folder is here, with --map FROM=TO."
        return None

    def _on_undercloud(self, path: str) -> str | None:
        """None for a path that leads into the checkout or the tree as it is."""
        path = os.path.abspath(path)
        known = (*self._roots, *self._command.path_map.folders.values(), INSTALLED_TREE)
        if any(path_within(folder, path) is not None for folder in known):
            return None
        # `~` is this user's home only until a folder in the undercloud's is mapped.
        inside = path_within(os.path.expanduser("~"), path)
        from_script = self._command.position.file != COMMAND_LINE
        return os.path.join(UNDERCLOUD_HOME, inside) if inside and from_script else path

    @cached_property
    def _roots(self) -> list[str]:
        """The script's repository, else its folder; and the working folder."""
        folders = list(_upwards(self._beside))
        top = next((at for at in folders if os.path.exists(os.path.join(at, ".git"))), folders[0])
        return [root for root in dict.fromkeys([top, os.getcwd()]) if root != os.sep]

    @cached_property
    def _by_name(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for root in self._roots:
            for folder, folders, files in islice(os.walk(root), _MAX_FOLDERS):
                folders[:] = sorted(name for name in folders if not name.startswith("."))
                for name in (*folders, *files):
                    found.setdefault(name, set()).add(os.path.join(folder, name))
        return found

    @cached_property
    def _missing(self) -> list[str]:
        command = self._command
        paths = (*command.named_files, *command.not_found)
        absent = (self._on_undercloud(path) for path in paths if not os.path.exists(path))
        return [path for path in absent if path]

    @cached_property
    def _maps(self) -> dict[str, str]:
        """The files that are then found name others, which must not need a third run."""
        maps = self._cover(self._missing)
        files = [*self._command.named_files, *(_moved(maps, path) for path in self._missing)]
        named = (path for file in files for path in _paths_in(file) if not os.path.exists(path))
        return self._cover([*self._missing, *filter(None, map(self._on_undercloud, named))])

    def _cover(self, paths: list[str]) -> dict[str, str]:
        """The map that finds most of them, then the one that finds most of the rest, and so on."""
        finding: dict[tuple[str, str], set[str]] = {}
        for path in set(paths):
            for namesake in self._by_name.get(os.path.basename(path), ()):
                finding.setdefault(self._differing(path, namesake), set()).add(path)
        maps: dict[str, str] = {}
        found: set[str] = set()
        for there, here in sorted(finding, key=lambda pair: self._rank(pair, finding[pair])):
            # A longer FROM would take the paths below it away from an earlier map.
            takes = any(path_within(there, path) for path in found)
            if finding[there, here] - found and there not in maps and not takes:
                maps[there] = here
                found |= {path for path in finding[there, here] if self._finds(maps, path)}
        return maps

    def _rank(self, pair: tuple[str, str], found: set[str]) -> tuple[int, int, int, str, str]:
        there, here = pair
        shared = len(os.path.commonpath([here, self._beside]))
        return -len(found), len(there), -shared, here, there

    def _differing(self, there: str, here: str) -> tuple[str, str]:
        """The two paths without the end that they share, but no higher than a home or a root."""
        there, here = os.path.dirname(there), os.path.dirname(here)
        while (
            os.path.basename(there) == os.path.basename(here)
            and os.path.dirname(there) not in (os.sep, "/home")
            and any(path_within(root, here) for root in self._roots)
        ):
            there, here = os.path.dirname(there), os.path.dirname(here)
        return there, here

    @staticmethod
    def _finds(maps: dict[str, str], path: str) -> bool:
        moved = _moved(maps, path)
        return moved != path and os.path.exists(moved)


def with_map_advice(command: DeployCommand) -> DeployCommand:
    """The command, with the `--map` in each finding about a path that reading it did not find."""
    advice = MapAdvice(command)
    findings = (
        finding._replace(fix=advice.fix(finding.key) or finding.fix)
        if finding.key in command.not_found and not os.path.exists(finding.key)
        else finding
        for finding in command.findings
    )
    return command._replace(findings=tuple(findings))


def _moved(maps: dict[str, str], path: str) -> str:
    return PathMap(maps).local(path)


def _paths_in(file: str) -> list[str]:
    content = content_if_any(file)
    return [os.path.normpath(path.decode()) for path in re.findall(_HOME_PATH, content)]


def _folder_of(file: str) -> str:
    return os.path.dirname(os.path.abspath(file))


def _upwards(folder: str) -> Iterator[str]:
    yield folder
    while folder != os.path.dirname(folder):
        folder = os.path.dirname(folder)
        yield folder
