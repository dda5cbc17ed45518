"""The programs that a script starts: the client, wrappers around it, and other shells."""

import os
import re
from abc import ABC
from collections.abc import Callable, Sequence
from functools import partial

from composer.base.errors import InputError
from composer.command.clients import every_flag, meanings
from composer.command.gaps import HOLE, Gap
from composer.command.invocation import Writing
from composer.command.model import UNDERCLOUD_HOME, short_path
from composer.command.script.assignments import assign, from_text
from composer.command.script.client_calls import (
    generated_roles,
    note_deploy,
    note_file_changes,
    note_provisioning,
    note_writing,
)
from composer.command.script.commands import CommandRunner
from composer.command.script.programs import (
    LAUNCHERS,
    MENTIONS_DEPLOY,
    OTHER_RUNNERS,
    READERS,
    SHELLS,
    hidden_action,
    holds_deploy,
    is_packaged,
    names_a_script,
    program_name,
    remote_words,
    shell_call,
    unwrapped,
)
from composer.command.script.source import read_source
from composer.command.script.state import ARGUMENTS, EXPORTED, Status, Unread
from composer.command.script.values import ShellText, gap_in, hole, joined, text_of

_STARTS_SCRIPTS = re.compile(
    r"\w\.(?:ba)?sh\b|(?<![\w./])(?:source|(?:ba)?sh|\.)[ \t]|\bopenstack\b|^\s*[^\s#=]*/\w|\./\w",
    re.MULTILINE,
)
_SHEBANG = re.compile(r"#!.*\b(?:ba|da|k|z)?sh\b")


class ProcessRunner(CommandRunner, ABC):
    def program(self, fields: list[ShellText]) -> Status:
        name = program_name(fields[0])
        if HOLE in name:
            return self._unknown_program(fields)
        if (inner := unwrapped(fields)) is not None:
            return self.branches.apart(partial(self._wrapped, inner))
        if name == "openstack":
            self._client(fields)
        elif name in SHELLS:
            self._shell(fields)
        elif name == "ssh":
            self._ssh(fields)
        elif name in LAUNCHERS and self._launched(fields):
            pass
        elif not self._script(fields[0], fields, needs_shebang=True):
            self._other_program(name, fields)
        return self.unknown_outcome(fields)

    def _wrapped(self, fields: list[ShellText]) -> Status:
        while fields and (assignment := from_text(fields[0])):
            assign(assignment, self.shell)
            self.shell.mark(EXPORTED + assignment.name)
            fields = fields[1:]
        return self.builtin_or_program(fields) if fields else True

    def _unknown_program(self, fields: list[ShellText]) -> Status:
        """`$SUDO yum install` is no deploy, whatever $SUDO is. `$COMMAND -e a.yaml` may be."""
        gap, found = gap_in(fields[:1]), len(self.deploys)
        assert gap, "the name has a hole"
        following = text_of(fields[1]).partition("=")[0] if fields[1:] else HOLE
        flag = following if following.startswith("--") else following[:2]
        may_be_client = following[:1] == HOLE or bool(meanings(flag, every_flag()))
        handed = holds_deploy(text_of(joined([*fields, self.input or ()], self.budget.position)))
        deploys = note_deploy(fields, self.cuts, self.shell, self.deploys)
        if not deploys and fields[1:] and following[:1] != "-":
            self.branches.choose(
                self.unknown_outcome(fields), partial(self.dispatch, fields[1:]), bool
            )
        if gap.choice is not None or may_be_client or handed or len(self.deploys) > found:
            self.may_deploy(gap, "This command")
        return self.unknown_outcome(fields)

    def _client(self, fields: list[ShellText]) -> None:
        shell = self.shell
        if note_deploy(fields, self.cuts, shell, self.deploys):
            return
        if gap := hidden_action(fields[1:]):
            self.may_deploy(gap, "This command")
        if not fields[1:] and holds_deploy(text_of(self.input or ())):
            self.not_followed("the input of openstack")
        note_file_changes(fields, shell)
        note_provisioning(fields, shell)
        if generated := generated_roles(fields, shell, self.branches.doubt()):
            writing, output = generated
            self.printed_roles = writing if output is None else None
            note_writing(output or "", writing, shell)

    def _other_program(self, name: str, fields: list[ShellText]) -> None:
        shell, at = self.shell, self.budget.position
        note_file_changes(fields, shell)
        handed = holds_deploy(text_of(joined(fields, at))) or holds_deploy(
            text_of(self.input or ())
        )
        if name in READERS:
            for path in map(text_of, fields[1:]) if name == "tee" and handed else ():
                note_writing(path, Writing(at, deploys=True), shell)
            shell.output += [self.input] if handed and self.input else []
            return
        runs_scripts = name in (*OTHER_RUNNERS, *LAUNCHERS)
        names = list(map(program_name, fields))
        if "openstack" in names:
            client = fields[names.index("openstack") :]
            handed = note_deploy(client, self.cuts, shell, self.deploys) or handed
            # xargs may add the words that make it a deploy.
            handed = handed or (
                runs_scripts and bool(hidden_action([*client[1:], self._any_words()]))
            )
        for field in fields[1:] if runs_scripts and name != "find" else ():
            if text_of(field).endswith(".sh"):
                self.note_unread_script(field)
        scripts = (self._script_text(field, False) for field in fields[1:] if runs_scripts)
        if handed or any(MENTIONS_DEPLOY.search(text) for text in scripts):
            self.not_followed(name if re.fullmatch(r"[\w.-]{1,30}", name) else "a program")

    def _any_words(self) -> ShellText:
        return hole(Gap("more words"), self.budget.position)

    def _shell(self, fields: list[ShellText]) -> None:
        call = shell_call(fields)
        if call.file is not None:
            gap = gap_in([call.file])
            if gap and (gap.choice is not None or holds_deploy(text_of(self.input or ()))):
                self.may_deploy(gap, "This script")
            elif text_of(call.file) != "/dev/stdin":
                self._script(call.file, call.arguments, needs_shebang=False)
                return
        text = self.input if call.text is None else call.text
        if text and (gap := gap_in([text])) and text_of(text).strip() == HOLE and gap.path:
            self.unread_scripts.append(Unread(gap.finding(self.budget.position, "This code"), gap))
        elif text:
            self._child_text(text, call.arguments)

    def _ssh(self, fields: list[ShellText]) -> None:
        words = remote_words(fields)
        text = joined(words, self.budget.position) if words else self.input
        if holds_deploy(text_of(self.input or ())) and words:
            if program_name(words[-1]) in SHELLS or text_of(words[-1]) == "-s":
                text = self.input
            else:
                self.not_followed("ssh")
        if text and (MENTIONS_DEPLOY.search(text_of(text)) or ".sh" in text_of(text)):
            self._child_text(text, fields[:1], logs_in=True)

    def _launched(self, fields: list[ShellText]) -> bool:
        """Whether the command that `su -c` or the like starts was found."""
        logs_in = bool({"-", "-l", "--login"} & set(map(text_of, fields)))
        for index, field in enumerate(fields[1:], 1):
            text = text_of(field)
            if re.search(r"\s", text) and (MENTIONS_DEPLOY.search(text) or ".sh" in text):
                self._child_text(field, fields[:1], logs_in)
                return True
            if program_name(field) in ("openstack", *SHELLS) or text.endswith(".sh"):
                self._child(partial(self.program, fields[index:]), fields[:1], logs_in, True)
                return True
        if holds_deploy(text_of(self.input or ())):
            self._child_text(self.input or (), fields[:1], logs_in)
            return True
        return False

    def _script_text(self, name: ShellText, needs_shebang: bool) -> str:
        """The text of a shell script that is here. Any other file is left unopened if it can be."""
        text = text_of(name)
        path = self.shell.local_path(text)
        if path is None or not os.path.isfile(path) or path.endswith((".yaml", ".yml", ".json")):
            return ""
        is_own = self.shell.in_checkout(path) and ("/" in text or ".sh" in text)
        if needs_shebang and not (is_own or (names_a_script(text) and not is_packaged(text))):
            return ""
        try:
            content = read_source(short_path(path))[0].text
        except InputError:
            if path.endswith(".sh"):
                raise
            return ""
        self.budget.spend(1, len(content))
        is_shell = not content.startswith("#!") or _SHEBANG.match(content)
        return content if is_shell or not needs_shebang else ""

    def _script(self, name: ShellText, arguments: Sequence[ShellText], needs_shebang: bool) -> bool:
        """Whether `name` is a script, which is then followed if it may lead to a deploy."""
        shell, at = self.shell, self.budget.position
        path, gap = shell.local_path(text_of(name)), gap_in([name])
        if gap and gap.choice is not None:
            self.may_deploy(gap, "This script")
        writing = shell.written.get(path or "")
        if writing and writing.deploys:
            self.not_followed("a file that the script writes")
            return True
        text = self._script_text(name, needs_shebang)
        if not needs_shebang or names_a_script(text_of(name)):
            self.note_unread_script(name)
        handed = holds_deploy(text_of(joined(arguments, at)))
        deploys = handed or bool(MENTIONS_DEPLOY.search(text))
        if not path or not text or not (deploys or _STARTS_SCRIPTS.search(text)):
            return bool(text) and not handed
        self._child(partial(self.run_file, path, at), arguments, False, deploys)
        return True

    def _child_text(
        self, text: ShellText, arguments: Sequence[ShellText], logs_in: bool = False
    ) -> None:
        gap = gap_in([text])
        counts = bool(MENTIONS_DEPLOY.search(text_of(text))) or bool(gap and gap.choice is not None)
        # `bash -c "$COMMAND"` may deploy, and `bash -c "ping $HOST"` does not.
        counts = counts or (text_of(text).lstrip()[:1] == HOLE and text is not self.input)
        self._child(partial(self.evaluate, text), arguments, logs_in, counts)

    def _child(
        self, run: Callable[[], Status], arguments: Sequence[ShellText], logs_in: bool, counts: bool
    ) -> None:
        """Another shell. What is not followed in it matters only if it `counts` or deploys."""
        shell, at = self.shell, self.budget.position
        outer = self.targets, shell.function_depth, self.input, shell.output
        found, unread, opened = len(self.deploys), len(self.unread), dict(self.opened)

        def start() -> Status:
            folder = shell.variables["PWD"]
            shell.variables = {} if logs_in else shell.exported()
            shell.variables.update(
                {"PWD": folder, "0": tuple(arguments[:1]), ARGUMENTS: tuple(arguments[1:])}
            )
            if logs_in:
                shell.set_text("PWD", UNDERCLOUD_HOME)
                shell.set_text("HOME", UNDERCLOUD_HOME)
                shell.mark(EXPORTED + "HOME")
            return run()

        self.targets, shell.function_depth, self.input, shell.output = ("exit",), 0, None, []
        self.branches.apart(start)
        self.targets, shell.function_depth, self.input, shell.output = outer
        self.budget.position = at
        if not counts and len(self.deploys) == found:
            del self.unread[unread:]
            self.opened = opened
