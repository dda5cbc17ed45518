"""What a script asks of `openstack`, and the files that it has written by then."""

import os
import re
from collections.abc import Sequence

from composer.base.findings import Finding
from composer.base.record import Record
from composer.command.clients import meanings
from composer.command.gaps import HOLE, Gap, Word
from composer.command.invocation import DIRECTORY_VARIABLE, Invocation, Writing, split_action
from composer.command.script.file_changes import file_changes
from composer.command.script.limits import MAX_COMMANDS, past_limit
from composer.command.script.state import Doubt, Shell, Unread
from composer.command.script.values import ShellText, as_word, blurred, known, text_of

_GENERATE = "overcloud roles generate"
_PROVISIONING = {
    "overcloud network provision": "networks",
    "overcloud network vip provision": "vips",
    "overcloud node provision": "nodes",
}
_GENERATE_FLAGS = ("--output-file", "--roles-path", "--skip-validate")


class FoundDeploy(Record):
    invocation: Invocation
    # Its broken continuations, and what was not followed on the way to it.
    cuts: tuple[Finding, ...]
    blind: tuple[Unread, ...]

    def gaps(self) -> list[Gap]:
        call = self.invocation
        words = [*call.words, call.folder, call.home, call.directory_variable]
        for writing in call.written.values():
            words += (*writing.roles, writing.roles_path)
        gaps = [gap for word in words if word for gap in word.gaps]
        return gaps + [each.gap for each in self.blind if each.gap]


def note_deploy(
    fields: Sequence[ShellText], cuts: Sequence[Finding], shell: Shell, found: list[FoundDeploy]
) -> bool:
    """Whether `fields`, which start with the client's name, are a deploy command."""
    action, words = split_action([as_word(field) for field in fields[1:]])
    texts = [word.text for word in words]
    if not action or {"-h", "--help"} & set(texts) or texts[:1] == ["help"]:
        return False
    at = fields[0][0].position
    folder, home = (as_word(shell.value(name, at) or known("", at)) for name in ("PWD", "HOME"))
    exported = (*shell.exported().get(DIRECTORY_VARIABLE, ()), ())[0]
    directory = as_word(exported) if text_of(exported) else None
    shell.budget.spend(len(shell.written) + len(found))
    call = Invocation(action, words, at, folder, home, directory, dict(shell.written), shell.absent)
    deploy = FoundDeploy(call, tuple(cuts), tuple(dict.fromkeys(shell.blind)))
    if deploy not in found:
        found.append(deploy)
    if len(found) > MAX_COMMANDS:
        raise past_limit(at, f"runs more than {MAX_COMMANDS} deploy commands")
    return True


def generated_roles(
    fields: Sequence[ShellText], shell: Shell, doubt: Doubt | None
) -> tuple[Writing, str | None] | None:
    """What `overcloud roles generate` makes, and the file of its -o. `doubt` is whether it runs."""
    action, rest = split_action([as_word(field) for field in fields[1:]], [_GENERATE])
    words, roles, values = list(reversed(rest)), list[Word](), dict[str, Word]()
    while action and words:
        word = words.pop()
        name, _, value = word.text.partition("=")
        if name.startswith("-o"):
            name, value = "--output-file", word.text[2:].removeprefix("=")
        flag = [*meanings(name, _GENERATE_FLAGS), ""][0] if name.startswith("--") else ""
        if not name.startswith("-"):
            roles.append(word)
        elif flag in _GENERATE_FLAGS[:2] and (value or words):
            values[flag] = word._replace(text=value) if value else words.pop()
    if not roles:
        return None
    at, folder, output = shell.budget.position, *map(values.get, _GENERATE_FLAGS[1::-1])
    if doubt:
        roles.append(Word(HOLE, doubt.position, (blurred(doubt.gap),)))
    if folder and HOLE not in shell.absolute(folder.text):
        folder = folder._replace(text=shell.absolute(folder.text))
    return Writing(at, roles=tuple(roles), roles_path=folder), output.text if output else None


def note_provisioning(fields: Sequence[ShellText], shell: Shell) -> None:
    """What these commands write follows from the file that they read."""
    action, words = split_action([as_word(field) for field in fields[1:]], _PROVISIONING)
    outputs = file_changes(fields).generated
    inputs = [
        word._replace(text=shell.absolute(word.text))
        for word in words
        if re.fullmatch(r"[^-].*\.ya?ml", word.text) and word.text not in outputs
    ]
    if action and len(inputs) == len(outputs) == 1 and HOLE not in inputs[0].text:
        kind, at = _PROVISIONING[action], shell.budget.position
        note_writing(outputs[0], Writing(at, True, holds=kind, made_from=inputs[0]), shell)


def note_writing(path: str, writing: Writing | None, shell: Shell) -> None:
    """Without `writing`, the file is only made, moved away or removed."""
    local = shell.local_path(path) if path else None
    if local and not local.startswith("/dev/"):
        shell.touched.add(local)
        if writing:
            shell.written[local] = writing


def note_file_changes(fields: Sequence[ShellText], shell: Shell) -> None:
    changes, at = file_changes(fields), shell.budget.position
    for path in changes.generated:
        note_writing(path, Writing(at, generated=True), shell)
    # Under --map, the folder that a checkout is copied to is often the checkout.
    in_place = {
        source
        for source, target in changes.copies
        if shell.local_path(source) == shell.local_path(target)
    }
    for source, target in changes.copies:
        if source not in in_place and not os.path.isdir(shell.local_path(target) or ""):
            note_writing(target, Writing(at), shell)
    for path in changes.written:
        note_writing(path, Writing(at), shell)
    for path in changes.touched:
        note_writing(path, None, shell)
