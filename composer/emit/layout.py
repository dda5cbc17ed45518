"""Where the files of a deploy will lie, and the command that names them."""

import os
from collections.abc import Mapping, Sequence
lazy import shlex

from composer.base.wording import printable
from composer.command.model import DEFAULT_STACK, path_within
from composer.deployment.files import Location
from composer.spec.data_files import DATA_FILE_KINDS, DataFileKind
from composer.spec.entries import COMPOSED_FILE, COMPOSED_FOLDER
from composer.spec.planned import SpecDeployment


class DeployPaths:
    """`folder` is where the composed files will lie at deploy time, if that was said.

    `moved` gives the relative path of each file that is copied there, or lies there already.
    """

    def __init__(
        self,
        planned: SpecDeployment,
        tree_path: str,
        folder: str | None,
        moved: Mapping[str, str] | None = None,
    ) -> None:
        self._planned = planned
        self.tree_path = tree_path
        self.folder = folder
        self._moved = moved or {}

    def path(self, location: Location) -> str:
        if location.in_tree:
            return os.path.join(self.tree_path, location.path)
        composed = path_within(COMPOSED_FOLDER, location.path)
        return composed or self._moved.get(location.path, location.path)

    def absolute(self, path: str) -> str:
        """For Ansible, which does not start from the folder."""
        composed = path_within(COMPOSED_FOLDER, path)
        return os.path.abspath(os.path.join(self.folder or "", composed)) if composed else path

    def environments(self) -> list[str]:
        return [self.path(layer.location) for layer in self._planned.before.named_layers]

    def command(self, composed: Sequence[str] = (COMPOSED_FILE,)) -> list[str]:
        """The lines of the deploy command, quoted for a shell."""
        command = self._planned.before.command
        options = [("--stack", command.stack)] if command.stack != DEFAULT_STACK else []
        for kind in DATA_FILE_KINDS:
            if kind in self._planned.data_files:
                options.append((kind.flag, kind.file))
            elif location := given_file(self._planned, kind):
                options.append((kind.flag, self.path(location)))
        options += [("-e", path) for path in (*self.environments(), *composed)]
        lines = [
            "openstack overcloud deploy",
            f"--templates {shell_word(self.tree_path)}",
            *(flag for flag in command.flags if flag not in self._planned.given.flags),
            *(f"{flag} {shell_word(value)}" for flag, value in options),
        ]
        return " \\\n  ".join(lines).split("\n")


def given_file(planned: SpecDeployment, kind: DataFileKind) -> Location | None:
    """The user's own file of that kind, if the deploy takes it as it is."""
    before = planned.before
    if kind in planned.data_files or not getattr(planned.given, kind.field):
        return None
    provisioning = before.provisioning
    sources = (before.roles_data.source, before.network_data.source, provisioning.vip_data)
    source = dict(zip(DATA_FILE_KINDS, (*sources, provisioning.baremetal)))[kind]
    path = source.locate(()).file if source else getattr(planned.given, kind.field).path
    return before.files.locate(path)


def shell_word(text: str) -> str:
    """On one line, so that it is the same word in a comment as in a script."""
    if printable(text) == text:
        return shlex.quote(text)
    return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(text)) + "'"
