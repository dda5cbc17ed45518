"""Copies of template trees, rendered by their own tools/process-templates.py."""

import os
import shutil
import subprocess
from typing import NamedTuple

from tests import undercloud
from tools.upstream import source_of


class Rendered(NamedTuple):
    # A row of the release table.
    release: tuple
    path: str

    def file(self, name):
        """The path of a file in the tree. An absolute path stays as it is."""
        return os.path.join(self.path, name)


def render(release, folder, *, tree=None, roles_file=None, networks_file=None):
    """Copies `tree` (default: the last commit of its branch) to the new `folder` and renders it."""
    rendered = Rendered(release, os.path.abspath(folder))
    unread = shutil.ignore_patterns(".git", "releasenotes")
    tree = tree or source_of("tripleo-heat-templates", release.name)
    shutil.copytree(tree, rendered.path, ignore=unread)
    command = [undercloud.program("python"), "tools/process-templates.py"]
    for flag, file in (("--roles-data", roles_file), ("--network-data", networks_file)):
        if file:
            command += [flag, rendered.file(file)]
    done = subprocess.run(command, cwd=rendered.path, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"process-templates.py failed: {done.stdout[-500:]}{done.stderr}")
    return rendered
