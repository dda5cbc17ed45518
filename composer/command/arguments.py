"""From the words of a deploy command to the files that it deploys."""

import os
import re
from collections.abc import Mapping, Sequence
lazy import glob

from composer.base.document import Document
from composer.base.errors import InputError
from composer.base.files import MISSING_FILE
from composer.base.findings import Finding
from composer.base.rule import Rule
from composer.base.secrets import MASK
from composer.command.answers import answered
from composer.command.clients import GLOBAL_FLAGS
from composer.command.flags import INVALID_ARGUMENT, OptionReader
from composer.command.gaps import HOLE, Word
from composer.command.invocation import Invocation, Writing, typed_invocation
from composer.command.model import (
    COMMAND_LINE,
    DEFAULT_STACK,
    DEPLOY,
    STANDALONE,
    DeployCommand,
    PathArgument,
    PathMap,
    TypedFlag,
    short_path,
)
from composer.command.written_files import writing_of, written_by_script
lazy from composer.command.path_maps import with_map_advice

IGNORED_ENVIRONMENT = Rule(
    "ignored-environment",
    "warning",
    """Of an environment directory the client reads only `*.yaml`. It says nothing when the
    directory is written as a dot, or when `$TRIPLEO_ENVIRONMENT_DIRECTORY` does not exist.""",
    """
      $ compose-env check --release train --environment-directory site
    - # site/time.yml
    + # site/time.yaml
      parameter_defaults: {TimeZone: UTC}
    """,
)

_VERSION = re.compile(r"\d+(\.\w+)+")
_HEAT_STACK_NAME = re.compile(r"[a-zA-Z][a-zA-Z0-9_.-]{0,254}")
_DATA_FLAGS = (
    "--roles-file",
    "--networks-file",
    "--baremetal-deployment",
    "--vip-file",
    "--plan-environment-file",
    "--hieradata-override",
)
# Those that have a field of their own in a DeployCommand, and no entry in its `flags`.
_OWN_FIELDS = {"--answers-file", "--environment-directory", "--environment-file", "--networks-file"}
_OWN_FIELDS |= {"--roles-file", "--stack", "--templates", ""}
# Flags that say how the client runs, and not what it deploys.
_WITHOUT_EFFECT = re.compile(
    r"--(os-.*|.*timeout|overcloud-ssh-(key|user)|(output|config|working)-dir|(skip-)?tags|limit"
    r"|ansible-forks|no-proxy|deployment-user|override-ansible-cfg|heat-container-.*)"
)


def read_arguments(
    arguments: Sequence[str], path_map: PathMap | None = None, absent: Mapping[str, str] = {}
) -> DeployCommand:
    """The command that `openstack overcloud deploy ARGUMENTS` is, typed in the working folder."""
    path_map = path_map or PathMap()
    invocation = typed_invocation(arguments, path_map)._replace(absent=absent)
    command = read_invocation(invocation, path_map)
    return with_map_advice(command) if command.not_found else command


def read_invocation(invocation: Invocation, path_map: PathMap) -> DeployCommand:
    return _CommandBuilder(invocation, path_map).build()


class _CommandBuilder:
    def __init__(self, invocation: Invocation, path_map: PathMap) -> None:
        self.invocation = invocation
        self.action = invocation.action or DEPLOY
        self.path_map = path_map
        reader = OptionReader(invocation.words, self.action)
        self.options = reader.options
        self._known_flags = reader.takes
        self.findings = reader.findings
        self.complete = not reader.lost
        self.environments: list[PathArgument] = []
        self.unknown_at: list[int] = []
        self.not_found: list[str] = []
        self.absent = dict(invocation.absent)
        # By their flags, the files that the script provisions from before it deploys.
        self.provisioned: dict[str, Word] = {}
        self.answers: PathArgument | None = None
        self.templates: PathArgument | None = None

    def build(self) -> DeployCommand:
        self._add_answers()
        self.templates = self._own_templates()
        self._add_environments()
        files = {
            flag: self._file(flag) or self._path(self.provisioned.get(flag), flag)
            for flag in _DATA_FLAGS
        }
        roles = files["--roles-file"]
        generated = self._generated(roles) if roles else None
        stack, flags = self._stack(), self._flags()
        self._require_templates()
        return DeployCommand(
            position=self.invocation.position,
            action=self.action,
            deploys=self._deploys(),
            templates=self.templates,
            environments=tuple(self.environments),
            roles_file=roles if generated else _perhaps_in_tree(roles),
            networks_file=files["--networks-file"],
            baremetal_file=files["--baremetal-deployment"],
            vip_file=files["--vip-file"],
            plan_file=files["--plan-environment-file"],
            hieradata_file=files["--hieradata-override"],
            stack=stack,
            flags=flags,
            flag_positions={each.flag: each.position for each in self.options if each.flag},
            typed_flags=tuple(
                TypedFlag(each.flag, each.written, each.position, each.value is not None)
                for each in self.options
                if each.written
            ),
            path_map=self.path_map,
            absent=self.absent,
            generated_roles=generated[0] if generated else {},
            generated_roles_path=generated[1] if generated else {},
            findings=tuple(self.findings),
            complete=self.complete,
            unknown_files=tuple(flag for flag in files if self._last(flag) and not files[flag]),
            unknown_at=tuple(self.unknown_at),
            not_found=tuple(self.not_found),
        )

    def _values(self, flag: str) -> list[Word | None]:
        return [option.value for option in self.options if option.flag == flag]

    def _last(self, flag: str) -> Word | None:
        return [None, *self._values(flag)][-1]

    def _file(self, flag: str) -> PathArgument | None:
        for overridden in filter(None, self._values(flag)[:-1]):
            if any(gap.many for gap in overridden.gaps):
                self._unknown(overridden)
        return self._path(self._last(flag), flag)

    def _own_templates(self) -> PathArgument | None:
        """A tree that is typed beside a script only stands in for the one that the script names."""
        given = (each for each in self.options if each.flag == "--templates")
        own = [each.value for each in given if each.position.file != COMMAND_LINE]
        in_script = self.invocation.position.file != COMMAND_LINE
        if own and in_script and not any(word and word.gaps for word in own):
            return self._path(own[-1], "--templates")
        return self._file("--templates")

    def _deploys(self) -> bool:
        if self.invocation.action or self._values("--answers-file"):
            return True
        tree = self._last("--templates")
        if tree and _VERSION.fullmatch(tree.text) and not os.path.isdir(tree.text):
            return False
        return bool(self._values("--templates"))

    def _require_templates(self) -> None:
        optional = self.invocation.action in ("", STANDALONE)
        if self.complete and not optional and not self._values("--templates"):
            message = (
                "The client refuses a deploy command that does not say where its templates are."
            )
            at, fix = self.invocation.position, "Add --templates."
            self.findings.append(INVALID_ARGUMENT.finding(at, "--templates", message, fix))

    def _stack(self) -> str:
        word = self._last("--stack")
        for each in self._values("--stack"):
            if each and each.gaps:
                self._unknown(each)
        if word and not word.gaps:
            if _HEAT_STACK_NAME.fullmatch(word.text):
                return word.text
            message = "Heat refuses this name for a stack."
            fix = "Start it with a letter, and use only letters, digits, dots, - and _."
            self.findings.append(INVALID_ARGUMENT.finding(word.position, "--stack", message, fix))
        return "standalone" if self.action == STANDALONE else DEFAULT_STACK

    def _flags(self) -> dict[str, str]:
        flags: dict[str, str] = {}
        for flag, _, value, _ in self.options:
            if flag in _OWN_FIELDS:
                continue
            if flag == "--deployed-server":
                # The two are one switch, and the last wins.
                flags.pop("--provision-nodes", None)
            # Credentials, and whatever a vendor's flag takes, are of no use to any command.
            private = flag.startswith("--os-") or flag not in self._known_flags
            flags[flag] = "" if not value else MASK if private else value.text.replace(HOLE, "?")
            if value and value.gaps and (flag not in _DATA_FLAGS or value is not self._last(flag)):
                self._unknown_value(flag, value)
        return flags

    def _unknown_value(self, flag: str, word: Word) -> None:
        finding = word.gaps[0].finding(word.position, f"The value of {flag}")
        if any(gap.many for gap in word.gaps):
            self._unknown(word)
        elif flag in GLOBAL_FLAGS or _WITHOUT_EFFECT.fullmatch(flag):
            self.findings.append(finding._replace(severity="note"))
        else:
            self.findings.append(finding)

    def _add_answers(self) -> None:
        self.answers = self._file("--answers-file")
        if not self.answers:
            return
        try:
            document = Document.read(self.answers.path, self.answers.position)
        except InputError as error:
            self._lose(*error.findings)
            self.not_found.append(self.answers.path)
            return
        options, faults = answered(document, bool(self._values("--templates")))
        # Flags win over the answers, and -e files follow the answers' own.
        self.options[:0] = options
        if faults:
            self._lose(*faults)

    def _add_environments(self) -> None:
        if self.action != STANDALONE:
            self._add_directories()
        for flag, _, word, _ in self.options:
            if flag in ("--environment-file", ""):
                file = self._path(word, "--environment-file")
                if file:
                    self.environments.append(file)
                else:
                    self.unknown_at.append(len(self.environments))

    def _add_directories(self) -> None:
        call = self.invocation
        default = os.path.join(call.home.text, ".tripleo", "environments")
        if HOLE not in default:
            home = PathArgument(self.path_map.local(default), call.position, default, default)
            self.environments += _files(home)
        for word in filter(
            None, (*self._values("--environment-directory"), call.directory_variable)
        ):
            folder = self._path(word, "--environment-directory")
            if folder is None:
                self.unknown_at.append(len(self.environments))
            elif word.text == ".":
                self._ignored(folder, "The client skips a directory written as a dot.", "Write ./")
            elif os.path.isdir(folder.path):
                self._add_directory(folder)
            elif word.text != default:
                self._missing_directory(folder, optional=word is call.directory_variable)

    def _add_directory(self, folder: PathArgument) -> None:
        for path, writing in self.invocation.written.items():
            if os.path.dirname(path) == os.path.abspath(folder.path) and path.endswith(".yaml"):
                self._is_readable(folder._replace(path=short_path(path)), writing)
        self.environments += _files(folder)
        for file in _files(folder, "*.yml"):
            message = f"The client skips {file.path}: it reads only *.yaml in a directory."
            self._ignored(file, message, "Rename the file.")

    def _missing_directory(self, folder: PathArgument, optional: bool) -> None:
        if optional and os.path.isdir(os.path.dirname(os.path.abspath(folder.path))):
            message = f"{folder.path} is not a directory, and the client skips it in silence."
            self._ignored(folder, message, "Correct the path.")
            self.complete = False
            return
        message = f"{folder.path} is not a directory."
        self._lose(MISSING_FILE.finding(folder.position, folder.path, message, "Correct the path."))
        self.not_found.append(folder.path)
        self.unknown_at.append(len(self.environments))

    def _path(self, word: Word | None, flag: str) -> PathArgument | None:
        if word is None:
            return None
        typed = word.position.file == COMMAND_LINE
        folder = Word(os.getcwd(), word.position) if typed else self.invocation.folder
        path = os.path.join(folder.text, word.text)
        if HOLE in path:
            self._unknown(word._replace(gaps=word.gaps or folder.gaps))
            return None
        if not word.text:
            finding = INVALID_ARGUMENT.finding(
                word.position, "", "This path is empty.", "Write it."
            )
            self.findings.append(finding)
            return None
        in_answers = self.answers and word.position.file == self.answers.path
        file = PathArgument(
            short_path(self.path_map.local(path)),
            word.position,
            word.text,
            os.path.normpath(path),
            "--answers-file" if in_answers else flag,
        )
        writing = writing_of(file, self.invocation.written, self.templates)
        if writing is None or not (writing.roles and flag == "--roles-file"):
            return file if writing is None or self._is_readable(file, writing) else None
        unsure = [each for each in (*writing.roles, writing.roles_path) if each and each.gaps]
        for each in unsure:
            self._unknown(each)
        return None if unsure else file

    def _is_readable(self, file: PathArgument, writing: Writing) -> bool:
        """Reports a file that the script writes. False if there is nothing to read in its place."""
        if writing.made_from and not os.path.exists(file.path):
            self._follow_provisioning(file, writing.holds, writing.made_from)
        if os.path.abspath(file.path) in self.absent:
            return True
        self.findings.append(written_by_script(file, writing))
        if not os.path.exists(file.path):
            self.not_found.append(file.path)
            self.complete = False
        return os.path.exists(file.path)

    def _follow_provisioning(self, output: PathArgument, kind: str, source: Word) -> None:
        networks = self._last("--networks-file")
        deployed = networks and os.path.join(self.invocation.folder.text, networks.text)
        if kind != "networks":
            self.provisioned["--vip-file" if kind == "vips" else "--baremetal-deployment"] = source
        elif not deployed or os.path.normpath(deployed) != source.text:
            # Only the networks that the deploy itself names can be generated.
            return
        self.absent[os.path.abspath(output.path)] = kind

    def _generated(
        self, roles: PathArgument
    ) -> tuple[dict[str, tuple[PathArgument, ...]], dict[str, PathArgument]] | None:
        path = os.path.abspath(roles.path)
        writing = self.invocation.written.get(path)
        if writing is None or not writing.roles:
            return None
        # The client drops a role that is named twice.
        names = {word.text: PathArgument(word.text, word.position) for word in writing.roles}
        folder = self._path(writing.roles_path, "--roles-path")
        return {path: tuple(names.values())}, {path: folder} if folder else {}

    def _ignored(self, argument: PathArgument, message: str, fix: str) -> None:
        self.findings.append(
            IGNORED_ENVIRONMENT.finding(argument.position, argument.path, message, fix)
        )

    def _unknown(self, word: Word) -> None:
        # A gap that a supplied value or a file would fill is the one to ask for first.
        gap = next((gap for gap in word.gaps if gap.variable or gap.path), word.gaps[0])
        self._lose(gap.finding(word.position, "This argument"))
        self.not_found += [gap.path] if gap.path else []

    def _lose(self, *findings: Finding) -> None:
        self.findings += (finding for finding in findings if finding not in self.findings)
        self.complete = False


def _perhaps_in_tree(roles: PathArgument | None) -> PathArgument | None:
    """Some clients try a relative path in the template tree too, so it stays as written."""
    if roles is None or os.path.isabs(roles.written):
        return roles
    missing = not os.path.exists(roles.path) and not os.path.exists(roles.written)
    return roles._replace(path=roles.written) if missing else roles


def _files(folder: PathArgument, pattern: str = "*.yaml") -> list[PathArgument]:
    if not os.path.isdir(folder.path):
        return []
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
