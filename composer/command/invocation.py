"""One run of the client: its words, and the process and the files that it finds around it."""

import os
from collections.abc import Collection, Mapping, Sequence

from composer.base.findings import Position
from composer.base.record import Record
from composer.command.clients import ACTIONS
from composer.command.gaps import Word
from composer.command.model import COMMAND_LINE, PathMap

DIRECTORY_VARIABLE = "TRIPLEO_ENVIRONMENT_DIRECTORY"


class Writing(Record):
    """A command of a script that makes or changes a file."""

    position: Position
    # Whether it is a program's own output, of which a copy is often committed.
    generated: bool = False
    # Whether a deploy command is among what it writes.
    deploys: bool = False
    # Whether the script spells that text out, and takes none from a file or a program.
    spelt_out: bool = False
    # For `overcloud roles generate`: the roles, and the value of --roles-path as an absolute path.
    roles: tuple[Word, ...] = ()
    roles_path: Word | None = None
    # For a provisioning command: the kind of file, as --absent names it, and what it reads.
    holds: str = ""
    made_from: Word | None = None


class Invocation(Record):
    # Empty where flags are given with no command before them.
    action: str
    # All of them but `openstack` and the action.
    words: tuple[Word, ...]
    position: Position
    folder: Word
    home: Word
    directory_variable: Word | None
    # By absolute local path: what the script has written by then, and what is kept out of git.
    written: Mapping[str, Writing] = {}
    absent: Mapping[str, str] = {}


def split_action(
    words: Sequence[Word], actions: Collection[str] = ACTIONS
) -> tuple[str, tuple[Word, ...]]:
    """The action among the words that follow `openstack`, or "", and the other words."""
    texts = [word.text for word in words]
    for start, text in enumerate(texts):
        for action in actions if text in ("overcloud", "tripleo") else ():
            end = start + action.count(" ") + 1
            if texts[start:end] == action.split():
                return action, (*words[:start], *words[end:])
    return "", tuple(words)


def typed_invocation(arguments: Sequence[str], path_map: PathMap) -> Invocation:
    """Flags that are typed in the working folder, perhaps after the command's own name."""
    here = Position(COMMAND_LINE)
    words = [Word(text, Position(COMMAND_LINE, 1, n)) for n, text in enumerate(arguments, 1)]
    action, rest = split_action(words)
    while action and rest and rest[0].text in ("sudo", "openstack"):
        rest = rest[1:]
    directory = os.environ.get(DIRECTORY_VARIABLE)
    folder, home = Word(os.getcwd(), here), Word(path_map.home, here)
    return Invocation(
        action, rest, here, folder, home, Word(directory, here) if directory else None
    )
