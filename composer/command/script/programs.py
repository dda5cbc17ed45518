"""What the programs that a script starts do with their arguments."""

import os
import re
from collections.abc import Sequence

from composer.base.record import Record
from composer.command.clients import ACTIONS
from composer.command.gaps import HOLE, Gap
from composer.command.script.values import ShellText, gap_in, text_of

SHELLS = ("bash", "sh", "dash", "ksh", "zsh")
# Those that take a command as one argument, or start the one that their last words name.
LAUNCHERS = ("su", "runuser", "tmux", "screen", "script", "watch", "systemd-run")
# Those that run a script in some way that is not followed.
OTHER_RUNNERS = ("xargs", "parallel", "at", "batch", "find", "env", "sudo", "flock", "chroot")
# Those to which a deploy command is only text.
READERS = (
    *("awk", "cat", "egrep", "grep", "logger", "mail", "mailx", "pgrep", "pkill", "sed", "tee"),
    *("type", "which", "whereis", "hash", "help", "man", "wall"),
)
# Programs that run the rest of their words unchanged: their options that take a value, those that
# change more than is followed, and how many operands come first.
_WRAPPERS = {
    "chronic": ("", "", 0),
    "env": ("u", "iCS", 0),
    "flock": ("wE", "c", 1),
    "ionice": ("cn", "", 0),
    "nice": ("n", "", 0),
    "nohup": ("", "", 0),
    "setsid": ("", "", 0),
    "stdbuf": ("ioe", "", 0),
    "sudo": ("ugpChrtU", "isD", 0),
    "time": ("fo", "", 0),
    "timeout": ("sk", "", 1),
    "unbuffer": ("", "", 0),
}
_SSH_OPTIONS = "BbcDEeFIiJLlmOopQRSWw"

_ACTION = "|".join(action.replace(" ", r"[\s\\]+") for action in ACTIONS)
MENTIONS_DEPLOY = re.compile(rf"(?:{_ACTION})\b")
# With a flag after it, or at the end: not as in "overcloud deploy failed".
_RUNS_DEPLOY = re.compile(rf"""(?:{_ACTION})[\s\\]+(?:-|"?[$\0])|openstack\s+(?:{_ACTION})\s*$""")


def holds_deploy(text: str) -> bool:
    return bool(_RUNS_DEPLOY.search(text))


def names_a_script(text: str) -> bool:
    """For a command's name. What lies in a folder of programs, or on the PATH, is a program."""
    folder, name = os.path.split(text)
    is_program = os.path.basename(folder) in ("", "bin", "sbin", HOLE) or "." in name
    return name.endswith((".sh", ".bash")) or not is_program


def is_packaged(path: str) -> bool:
    """Whether it belongs to the system, and so knows nothing of the user's deployment."""
    return bool(re.match(r"/(?:dev|etc|s?bin|usr/(?!local/)\w+)/", os.path.normpath(path)))


def program_name(value: ShellText) -> str:
    return os.path.basename(text_of(value))


def unwrapped(fields: Sequence[ShellText]) -> list[ShellText] | None:
    """The command that a wrapper such as `timeout 4h` runs. None if it is not sure to."""
    if program_name(fields[0]) not in _WRAPPERS:
        return None
    with_value, unfollowed, operands = _WRAPPERS[program_name(fields[0])]
    options, start = _options(fields, with_value)
    skipped = fields[1 : start + operands]
    if set(options) & set(unfollowed) or any(x.gap and x.gap.many for y in skipped for x in y):
        return None
    return list(fields[start + operands :])


def _options(fields: Sequence[ShellText], with_value: str) -> tuple[str, int]:
    """The letters of the options after the program's name, and where its operands start."""
    letters, index = "", 1
    while index < len(fields) and (text := text_of(fields[index]))[:1] in ("-", "+"):
        index += 1
        if text in ("-", "--"):
            break
        own = re.match(f"[-+]([^-{with_value}]*)([{with_value}_]?)", text)
        assert own, "all but the dash is optional"
        letters += own[1] + own[2]
        index += bool(own[2]) and own.end() == len(text)
    return letters, index


class ShellCall(Record):
    """What `bash ...` runs: text after -c, a file, or else its input."""

    text: ShellText | None
    file: ShellText | None
    # From $0 on.
    arguments: list[ShellText]


def shell_call(fields: Sequence[ShellText]) -> ShellCall:
    options, start = _options(fields, "oO")
    operands = list(fields[start:])
    if "c" in options and operands:
        return ShellCall(operands[0], None, operands[1:] or [fields[0]])
    if operands and "s" not in options:
        return ShellCall(None, operands[0], operands)
    return ShellCall(None, None, [fields[0], *operands])


def remote_words(fields: Sequence[ShellText]) -> list[ShellText]:
    """What ssh hands to the shell of the other host."""
    after_host = fields[_options(fields, _SSH_OPTIONS)[1] :]
    return list(after_host[_options(after_host, _SSH_OPTIONS)[1] :])


def hidden_action(words: Sequence[ShellText]) -> Gap | None:
    """A gap among the words after `openstack` that could make them a deploy command."""
    plain = [word for word in words if not text_of(word).startswith("-")]
    texts = list(map(text_of, plain))
    first = next((index for index, text in enumerate(texts) if HOLE in text), None)
    if first is None:
        return None
    for action in map(str.split, ACTIONS):
        goes_on = texts[first + 1 : first + 2]
        is_last = (
            words[-1] is plain[first] or text_of(words[words.index(plain[first]) + 1])[:1] == "-"
        )
        fits = is_last or not goes_on or goes_on[0] in action or HOLE in goes_on[0]
        if first < len(action) and texts[:first] == action[:first] and fits:
            return gap_in([plain[first]])
    return None


def output_gap(fields: Sequence[ShellText]) -> Gap:
    name, arguments = program_name(fields[0]), list(map(text_of, fields[1:]))
    one_word = (
        name in ("hostname", "whoami", "nproc", "mktemp", "uuidgen") and "-I" not in arguments
    )
    if name == "date":
        one_word = any(re.fullmatch(r"\+(?:[\w.:+-]|%[^ceklnrtXx_\0]){1,99}", x) for x in arguments)
    what = name if re.fullmatch(r"[\w.-]{1,30}", name) else "a command"
    return Gap(f"the output of {what}", one_word=one_word, program=what)
