"""Lays out an undercloud's folders in a private mount namespace."""

import os
import shutil
import subprocess
from pathlib import Path

from tests.deploy.harness.undercloud import HOME, SCRATCH, TEMPLATES


def install(mount_point, templates, common, ansible):
    """Puts the release where its packages would, and makes the machine's root read-only."""
    if os.readlink("/proc/self/ns/mnt") == _parents_mounts():
        raise RuntimeError("this must run under `unshare -rnm`")
    _mount("-t", "tmpfs", "tmpfs", mount_point)
    _make_extensible("/home", Path(mount_point, "home"), ["stack", "scratch"])
    installed = {
        TEMPLATES: templates,
        "/usr/share/tripleo-common": common,
        "/usr/share/ansible/plugins": f"{ansible}/tripleo_ansible/ansible_plugins",
        "/usr/share/ansible/roles": f"{ansible}/tripleo_ansible/roles",
        "/usr/share/ansible/tripleo-playbooks": f"{ansible}/tripleo_ansible/playbooks",
    }
    _make_extensible(
        "/usr/share", Path(mount_point, "share"), [Path(p).parts[3] for p in installed]
    )
    for target, source in installed.items():
        os.makedirs(target)
        _mount("--bind", "-o", "ro", source, target)
    _mount("-o", "remount,bind,ro", "/")
    os.mkdir(HOME)
    os.mkdir(SCRATCH)
    os.environ["TMPDIR"] = SCRATCH


def move_in(site):
    """Replaces the last deploy's files with a copy of the site."""
    for folder in (HOME, SCRATCH):
        shutil.rmtree(folder)
    os.mkdir(SCRATCH)
    shutil.copytree(site, HOME, symlinks=True)
    Path(HOME, "stackrc").touch()
    os.chdir(HOME)


def _parents_mounts():
    try:
        return os.readlink(f"/proc/{os.getppid()}/ns/mnt")
    except PermissionError:
        # Only another user namespace hides it.
        return None


def _make_extensible(folder, original, left_out):
    """Covers a folder with a writable one that links to what it held."""
    original.mkdir()
    _mount("--rbind", folder, original)
    _mount("-t", "tmpfs", "tmpfs", folder)
    for entry in original.iterdir():
        if entry.name not in left_out:
            Path(folder, entry.name).symlink_to(entry)


def _mount(*arguments):
    subprocess.run(["mount", *arguments], check=True)
