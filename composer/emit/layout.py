"""Where the files of a deploy will lie, and the command that names them."""

from __future__ import annotations

import os
import shlex
from collections.abc import Mapping

from composer.base.yaml_writer import printable
from composer.deployment.files import Location
from composer.spec.entries import COMPOSED_FILE
from composer.spec.resolve import Plan

ROLES_FILE = "roles_data.yaml"
DEFAULT_STACK = "overcloud"


class Layout:
    """`moved` gives the new, relative path of each file that is copied beside the environment."""

    def __init__(self, plan: Plan, tree_path: str, moved: Mapping[str, str] | None = None) -> None:
        self._plan = plan
        self.tree_path = tree_path
        self._moved = moved or {}

    def path(self, location: Location) -> str:
        if location.in_tree:
            return os.path.join(self.tree_path, location.path)
        return self._moved.get(location.path, location.path)

    def environments(self) -> list[str]:
        return [self.path(layer.location) for layer in self._plan.before.layers[1:]]

    def command(self) -> list[str]:
        """The lines of the deploy command, quoted for a shell."""
        before = self._plan.before
        options = [("--templates", self.tree_path)]
        if before.command.stack != DEFAULT_STACK:
            options.append(("--stack", before.command.stack))
        for flag, data in (("-r", before.roles_data), ("-n", before.network_data)):
            if flag == "-r" and self._plan.missing_roles:
                options.append((flag, ROLES_FILE))
            elif not data.stock:
                options.append((flag, self.path(before.files.locate(data.source.locate(()).file))))
        options += [("-e", path) for path in (*self.environments(), COMPOSED_FILE)]
        lines = [f"{flag} {_shell_word(value)}" for flag, value in options]
        if any(
            x.location.path in before.release.composing.ansible_environments for x in before.layers
        ):
            lines[1:1] = before.release.composing.ansible_flags
        return " \\\n  ".join(["openstack overcloud deploy", *lines]).split("\n")


def _shell_word(text: str) -> str:
    """On one line, so that it is the same word in a comment as in a script."""
    if printable(text) == text:
        return shlex.quote(text)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(text)) + "'"
