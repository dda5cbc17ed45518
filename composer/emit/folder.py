"""The portable folder that `-o` writes."""

import os
from collections.abc import Mapping, Sequence

from composer.base.errors import CannotRunError
from composer.base.files import read_file
from composer.base.folder import IGNORE_FILE, PRIVATE_MANIFEST, File
from composer.base.record import Record
from composer.base.wording import listed
from composer.base.yaml_writer import comment_block
from composer.command.model import path_within
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS
from composer.emit import companions, data_files, environment
from composer.emit.layout import DeployPaths, given_file, shell_word
from composer.emit.spec_secrets import SpecSecrets
from composer.spec.data_files import BAREMETAL, DATA_FILE_KINDS, ROLES
from composer.spec.entries import COMPOSED_FILE, COMPOSED_FOLDER, ComposedEntry
from composer.spec.layouts import NICS_FOLDER
from composer.spec.planned import SpecDeployment
lazy from composer.base.secrets.files import file_holds_secret

DEPLOY_SCRIPT = "deploy.sh"
SECRETS_FILE = "env-secrets.yaml"
_MOVED_LAYOUTS = f"{NICS_FOLDER}/moved.yaml"
_IGNORE_HEADER = "# Written by compose-env: what holds a secret, or is made at each deploy.\n"

_RELOCATE = """\
# Ansible needs each NIC layout's absolute path. If this folder has moved, give the new ones.
if [ ! {nics} -ef {expected} ]; then
  q="'"
  printf '%s\\n' parameter_defaults: \\
{lines}    > {moved}
  set -- -e {moved} "$@"
fi
"""


class FolderContents(Record):
    files: dict[str, File]
    # What a deploy leaves behind in the folder.
    made_later: list[str]


def joined(outer: FolderContents, subfolder: str, inner: FolderContents) -> FolderContents:
    return FolderContents(
        {**outer.files, **{f"{subfolder}/{name}": file for name, file in inner.files.items()}},
        [*outer.made_later, *(f"{subfolder}/{name}" for name in inner.made_later)],
    )


def text_file(text: str, *, private: bool = False) -> File:
    return File(text.encode(), 0o600 if private else 0o666)


class DeployFolder:
    """The environment, all that it needs, and the script that deploys it.

    `moved` gives the relative path of each file that it names and that goes with it.
    """

    def __init__(
        self,
        planned: SpecDeployment,
        entries: Sequence[ComposedEntry],
        secrets: SpecSecrets,
        paths: DeployPaths,
        folder: str | None,
        moved: Mapping[str, str],
    ) -> None:
        self._planned = planned
        self._entries = entries
        self._secrets = secrets
        self._moved = moved
        self._paths = DeployPaths(planned, paths.tree_path, paths.folder or folder, self._moved)
        self._jinja_layouts = {
            entry.key: path
            for entry in entries
            if entry.section == DEFAULTS and isinstance(entry.value, Location)
            if (path := path_within(COMPOSED_FOLDER, entry.value.path))
        }

    def contents(self, preamble: str) -> FolderContents:
        """The script runs `preamble` before the deploy."""
        made_later = [_MOVED_LAYOUTS] if self._jinja_layouts else []
        return FolderContents(self._files(preamble), made_later)

    def _files(self, preamble: str) -> dict[str, File]:
        planned = self._planned
        files = {name: text_file(text) for name, text in planned.layouts.items()}
        for kind in planned.data_files:
            text = data_files.render(planned, kind, self._paths)
            is_private = self._secrets.in_baremetal_keys() if kind == BAREMETAL else False
            is_private = is_private or (kind == ROLES and self._has_secret_roles(text))
            files[kind.file] = text_file(text, private=is_private)
        files.update(self._environments())
        script = self._script(preamble + self._relocation(), SECRETS_FILE in files)
        return {**files, DEPLOY_SCRIPT: File(script.encode(), 0o777)}

    def _has_secret_roles(self, text: str) -> bool:
        is_users = self._planned.given.roles_file is not None
        return is_users and file_holds_secret(ROLES.file, text.partition("\n\n")[2].encode())

    def _environments(self) -> dict[str, File]:
        planned, private = self._planned, list(filter(self._secrets.in_entry, self._entries))
        hidden = {entry.key for entry in private}
        public = [entry for entry in self._entries if entry.key not in hidden]
        given = filter(None, (given_file(planned, kind) for kind in DATA_FILE_KINDS))
        named = (*given, *(layer.location for layer in planned.before.named_layers))
        outside = [
            *(x.path for x in named if not x.in_tree),
            *companions.named_files(self._entries),
        ]
        needs = [path for path in outside if path not in self._moved]
        header = environment.header(planned, self._command(bool(private)), needs, alone=False)
        if private:
            header += ["", f"{SECRETS_FILE}, which git ignores, has {listed(sorted(hidden))}."]
        files = {COMPOSED_FILE: text_file(environment.render(public, self._paths, header))}
        if private:
            header = [*environment.title(planned), "These may hold secrets: keep them out of git."]
            text = environment.render(private, self._paths, header)
            files[SECRETS_FILE] = text_file(text, private=True)
        return files

    def _command(self, has_secrets: bool) -> list[str]:
        return self._paths.command([COMPOSED_FILE, *[SECRETS_FILE] * has_secrets])

    def _relocation(self) -> str:
        if not self._jinja_layouts:
            return ""
        lines = (
            f"""    "  {key}: '${{PWD//$q/$q$q}}/{path}'" \\\n"""
            for key, path in self._jinja_layouts.items()
        )
        expected = shell_word(self._paths.absolute(f"{COMPOSED_FOLDER}/{NICS_FOLDER}"))
        return _RELOCATE.format(
            nics=NICS_FOLDER, expected=expected, lines="".join(lines), moved=_MOVED_LAYOUTS
        )

    def _script(self, preamble: str, has_secrets: bool) -> str:
        lines = [*environment.title(self._planned), "Arguments are passed on to the deploy."]
        if has_secrets:
            lines += [
                "For checks of a fresh checkout:",
                f"compose-env: absent {SECRETS_FILE}=secrets",
            ]
        command = "\n".join(self._command(has_secrets))
        start = f'#!/bin/bash\n{comment_block(lines)}set -eu\ncd "$(dirname "$0")"\n'
        return f'{start}{preamble}{command} \\\n  "$@"\n'


def copies(paths: Mapping[str, str]) -> dict[str, File]:
    """Our own templates are public, however the package was installed."""
    ours = f"{companions.OWN_FOLDER}/"
    return {
        name: File(read_file(path)) if name.startswith(ours) else File.copy_of(path)
        for path, name in paths.items()
    }


def ignore_file(contents: FolderContents, folder: str | None) -> dict[str, File]:
    """Raises CannotRunError if the folder has the user's own, and it lets a secret through."""
    files, made_later = contents
    secret = sorted(name for name, file in files.items() if file.is_private and not file.original)
    has_private = any(file.is_private for file in files.values())
    names = [*secret, *[PRIVATE_MANIFEST] * has_private, *made_later]
    path = os.path.join(folder or "", IGNORE_FILE)
    present = read_file(path) if folder and os.path.isfile(path) else None
    if present is None or present.startswith(_IGNORE_HEADER.encode()):
        text = _IGNORE_HEADER + "".join(f"{name}\n" for name in names)
        return {IGNORE_FILE: text_file(text)} if names else {}
    ignored = {line.strip().lstrip("/") for line in present.decode(errors="replace").splitlines()}
    if missing := [name for name in (*secret, PRIVATE_MANIFEST) if secret and name not in ignored]:
        raise CannotRunError(
            f"{path} is your own, and would let git take secrets from the spec. Nothing was "
            f"written. Add a line for each of {listed(missing)}, or name another folder."
        )
    return {}
