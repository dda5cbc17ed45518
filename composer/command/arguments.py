"""From the words of a deploy command to the files that it deploys."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from composer.base.document import Document
from composer.base.errors import InputError
from composer.base.findings import Finding, Position, Severity
from composer.base.secrets import masked
from composer.base.wording import nearest
from composer.command.flags import DECIDING_FLAGS, HOLE, Option, OptionReader, Word
from composer.command.model import (
    COMMAND_LINE,
    UNDERCLOUD_HOME,
    DeployCommand,
    PathArgument,
    PathMap,
    short_path,
)

DIRECTORY_VARIABLE = "TRIPLEO_ENVIRONMENT_DIRECTORY"

_VERSION = re.compile(r"\d+(\.\w+)+")
_ANSWERS = {
    "templates": "--templates",
    "environments": "--environment-file",
    "roles": "--roles-file",
    "networks": "--networks-file",
}


class Invocation(NamedTuple):
    """The words after `overcloud deploy`, and the process that they are given to."""

    words: tuple[Word, ...]
    position: Position
    folder: str
    home: str
    directory_variable: Word | None
    # The local paths of files that the script has written by then.
    written: frozenset[str] = frozenset()


def home_folder(path_map: PathMap) -> str:
    """The undercloud's if the map says where it, or a part of it, lies here."""
    for folder in path_map.folders:
        if os.path.commonpath([os.path.abspath(folder), UNDERCLOUD_HOME]) == UNDERCLOUD_HOME:
            return UNDERCLOUD_HOME
    return os.path.expanduser("~")


def command_line_words(arguments: Sequence[str]) -> tuple[Word, ...]:
    return tuple(Word(text, Position(COMMAND_LINE, 1, n)) for n, text in enumerate(arguments, 1))


def inherited_directory() -> Word | None:
    value = os.environ.get(DIRECTORY_VARIABLE)
    return Word(value, Position(COMMAND_LINE)) if value else None


def read_arguments(arguments: Sequence[str], path_map: PathMap | None = None) -> DeployCommand:
    """The command that `openstack overcloud deploy ARGUMENTS` is, typed in the working folder."""
    path_map = path_map or PathMap()
    words, home = command_line_words(arguments), home_folder(path_map)
    invocation = Invocation(words, Position(COMMAND_LINE), os.getcwd(), home, inherited_directory())
    return read_invocation(invocation, path_map)


def read_invocation(invocation: Invocation, path_map: PathMap) -> DeployCommand:
    return _CommandBuilder(invocation, path_map).build()


class _CommandBuilder:
    def __init__(self, invocation: Invocation, path_map: PathMap) -> None:
        self.invocation = invocation
        self.path_map = path_map
        reader = OptionReader(invocation.words)
        self.options = reader.options
        self.findings = reader.findings
        self.complete = not reader.lost
        for word in reader.unknown:
            self._unknown(word)

    def build(self) -> DeployCommand:
        answers = self._file("--answers-file")
        if answers:
            # Flags win over the answers, and -e files follow the answers' own.
            self.options[:0] = self._answers(answers)
        environments = self._directory_files()
        for word in self._values("--environment-file"):
            answered = answers and word and word.position.file == answers.path
            file = self._path(word, "--answers-file" if answered else "--environment-file")
            environments += [file] if file else []
        templates = self._file("--templates")
        roles_file = self._roles_file()
        networks_file = self._file("--networks-file")
        data_files = ("--roles-file", roles_file), ("--networks-file", networks_file)
        stack = self._last("--stack")
        if stack and HOLE in stack.text:
            self._unknown(stack)
            stack = None
        self._require_templates()
        return DeployCommand(
            position=self.invocation.position,
            templates=templates,
            environments=tuple(environments),
            roles_file=roles_file,
            networks_file=networks_file,
            baremetal_file=self._file("--baremetal-deployment"),
            vip_file=self._file("--vip-file"),
            plan_file=self._file("--plan-environment-file"),
            flag_positions={flag: position for flag, position, _ in self.options},
            deploys=self._deploys(),
            stack=stack.text if stack else "overcloud",
            flags={
                flag: masked(flag, value.text.replace(HOLE, "?")) if value else ""
                for flag, _, value in self.options
                if flag not in DECIDING_FLAGS
            },
            path_map=self.path_map,
            findings=tuple(self.findings),
            complete=self.complete,
            unknown_files=tuple(flag for flag, file in data_files if self._last(flag) and not file),
        )

    def _values(self, flag: str) -> list[Word | None]:
        return [option.value for option in self.options if option.flag == flag]

    def _last(self, flag: str) -> Word | None:
        return [None, *self._values(flag)][-1]

    def _file(self, flag: str) -> PathArgument | None:
        return self._path(self._last(flag), flag)

    def _deploys(self) -> bool:
        if self.invocation.position.file != COMMAND_LINE or self._values("--answers-file"):
            return True
        tree = self._last("--templates")
        if tree and _VERSION.fullmatch(tree.text) and not os.path.isdir(tree.text):
            return False
        return bool(self._values("--templates"))

    def _require_templates(self) -> None:
        position = self.invocation.position
        if position.file == COMMAND_LINE or not self.complete:
            return
        if not self._values("--templates"):
            message = (
                "The client refuses a deploy command that does not say where its templates are."
            )
            self._report("invalid-argument", position, "--templates", message, "Add --templates.")

    def _path(self, word: Word | None, flag: str = "") -> PathArgument | None:
        if word is None:
            return None
        folder = os.getcwd() if word.position.file == COMMAND_LINE else self.invocation.folder
        path = os.path.join(folder, word.text)
        if HOLE in path:
            self._unknown(word._replace(depends_on=word.depends_on or "the working folder"))
            return None
        if not word.text:
            self._report("invalid-argument", word.position, "", "This path is empty.", "Write it.")
            return None
        local = short_path(self.path_map.local(path))
        if self._written_later(local):
            message = f"The script writes {local} when it runs, so the file is not checked."
            fix = "Commit the file, or create it before the check."
            self._report("unknown-argument", word.position, local, message, fix, "warning")
            self.complete = False
            return None
        return PathArgument(local, word.position, word.text, os.path.normpath(path), flag)

    def _written_later(self, path: str) -> bool:
        """Whether the script makes this absent file, or an absent folder that holds it."""
        while path and not os.path.exists(path):
            if path in self.invocation.written:
                return True
            path = os.path.dirname(path)
        return False

    def _roles_file(self) -> PathArgument | None:
        word = self._last("--roles-file")
        found = self._path(word, "--roles-file")
        if word and found and not any(map(os.path.exists, (found.path, word.text))):
            # The client tries a relative path in the template tree too, so it stays as written.
            return found if os.path.isabs(word.text) else found._replace(path=word.text)
        return found

    def _directory_files(self) -> list[PathArgument]:
        call = self.invocation
        default = os.path.join(call.home, ".tripleo", "environments")
        home = PathArgument(self.path_map.local(default), call.position, default, default)
        files = [] if HOLE in default else _files(home)
        for word in (*self._values("--environment-directory"), call.directory_variable):
            folder = self._path(word)
            if word is None or folder is None:
                continue
            if word.text == ".":
                self._ignored(folder, "The client skips a directory written as a dot.", "Write ./")
            elif not os.path.isdir(folder.path):
                message = f"{folder.path} is not a directory, and the client skips it in silence."
                self._ignored(folder, message, "Correct the path.")
                self.complete = False
            else:
                files += _files(folder)
                for file in _files(folder, "*.yml"):
                    message = f"The client skips {file.path}: it reads only *.yaml in a directory."
                    self._ignored(file, message, "Rename the file.")
        return files

    def _answers(self, file: PathArgument) -> list[Option]:
        try:
            document = Document.read(file.path, file.position)
        except InputError as error:
            self.findings += error.findings
            self.complete = False
            return []
        answers = document.data if isinstance(document.data, dict) else {}
        if "templates" not in answers and not self._values("--templates"):
            message = "The answers file lacks templates, and so does the command."
            self._report("invalid-answers", document.locate(()), "templates", message, "Add it.")
            self.complete = False
        return [option for key in answers for option in self._answer(document, key)]

    def _answer(self, document: Document, key: object) -> list[Option]:
        position, value = document.locate([key]), document.data[key]
        if not isinstance(key, str) or key not in _ANSWERS:
            meant = nearest(str(key), _ANSWERS)
            if meant:
                message = f"The client ignores {key} in an answers file."
                self._report("invalid-answers", position, str(key), message, f"Write {meant}.")
                self.complete = False
            return []
        many = key == "environments"
        paths = value if many else [value]
        if not isinstance(paths, list) or not all(isinstance(path, str) for path in paths):
            message = f"{key} must be {'a list of paths' if many else 'a path'}."
            self._report("invalid-answers", position, key, message, "Correct it.")
            self.complete = False
            return []
        return [
            Option(_ANSWERS[key], position, Word(path, document.locate([key, index])))
            for index, path in enumerate(paths)
        ]

    def _ignored(self, argument: PathArgument, message: str, fix: str) -> None:
        self._report(
            "ignored-environment", argument.position, argument.path, message, fix, "warning"
        )

    def _unknown(self, word: Word) -> None:
        cause = word.depends_on or "a value"
        message = f"This argument depends on {cause}, which is known only when the script runs."
        fix = "Write it out, or give the flags to compose-env check without --script."
        self._report("unknown-argument", word.position, cause, message, fix, "warning")
        self.complete = False

    def _report(
        self, rule: str, at: Position, key: str, message: str, fix: str, level: Severity = "error"
    ) -> None:
        self.findings.append(Finding(rule, level, at, key, message, fix))


def _files(folder: PathArgument, pattern: str = "*.yaml") -> list[PathArgument]:
    paths = sorted(glob.glob(os.path.join(glob.escape(folder.path), pattern)))
    return [
        PathArgument(
            short_path(path),
            folder.position,
            os.path.join(folder.written, os.path.basename(path)),
            os.path.join(folder.on_undercloud, os.path.basename(path)),
            "--environment-directory",
        )
        for path in paths
        if os.path.isfile(path)
    ]
