"""The words of a deploy command, sorted as the client's argument parser sorts them.

The release is not known yet, so a flag of any release is read. `checks/client/flags.py` then holds
each against the release.
"""

import re
from collections import Counter
from collections.abc import Sequence

from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.base.rule import Rule
from composer.base.wording import listed, nearest
from composer.command.clients import CHOICES, SHORT_FLAGS, flags_by_release, meanings
from composer.command.gaps import HOLE, Word
from composer.command.model import COMMAND_LINE

UNKNOWN_FLAG = Rule(
    "unknown-flag",
    "error",
    """The release's client has no such flag or command, and stops. On a Red Hat release, a flag
    that no official client has is a warning, since Red Hat's may add it.""",
    """
    - $ compose-env check --release 17.1 -e site.yaml --compute-scale 3
    + $ compose-env check --release 17.1 -e site.yaml
      # site.yaml
      parameter_defaults: {ComputeCount: 3}
    """,
)
INVALID_ARGUMENT = Rule(
    "invalid-argument",
    "error",
    """The client stops at a word that no flag takes, a value that is missing or not allowed, an
    ambiguous abbreviation, and a command with neither `--templates` nor `--answers-file`.""",
    """
    - $ compose-env check --release train --libvirt-type lxc
    + $ compose-env check --release train --libvirt-type qemu
    """,
)
LACKS_VALUE_FIX = "Add the value, or remove the flag."
_WHOLE_NUMBER = r"\s*[-+]?\d+(_\d+)*\s*"


class Option(Record):
    """A word that could be any flag has an empty `flag`, and is its own `value`."""

    flag: str
    position: Position
    value: Word | None
    # As it was typed: -e, or an abbreviation. Empty if it was not, or is reported already.
    written: str = ""


def _is_flag(text: str) -> bool:
    name = text.partition("=")[0]
    return bool(re.fullmatch(r"-(?!\d+$|\d*\.\d+$)[^ ]+", name)) or name[:2] in SHORT_FLAGS


class OptionReader:
    def __init__(self, words: Sequence[Word], action: str) -> None:
        self.options: list[Option] = []
        self.findings: list[Finding] = []
        # Whether a word that was meant to name a file may have been left out.
        self.lost = False
        self._action = action
        self._releases = list(flags_by_release(action).values())
        # Each flag that the command has in some release, and what it takes in the last.
        self.takes = {flag: takes for flags in self._releases for flag, takes in flags.items()}
        self._left = list(reversed(words))
        while self._left:
            word = self._left.pop()
            if HOLE in word.text[: 2 if word.text[:2] in SHORT_FLAGS else None].partition("=")[0]:
                self.options.append(Option("", word.position, word))
                if self._left and HOLE not in self._left[-1].text:
                    self._take_value()
            elif not _is_flag(word.text) or word.text == "--":
                self._stray(word)
            elif word.text.startswith("--"):
                self._long(word)
            else:
                self._short(word)

    def _take_value(self) -> Word | None:
        return self._left.pop() if self._left and not _is_flag(self._left[-1].text) else None

    def _long(self, word: Word) -> None:
        name, equals, value = word.text.partition("=")
        attached = word._replace(text=value) if equals else None
        by_release = (meanings(name, flags) for flags in self._releases)
        sure = Counter(flags[0] for flags in by_release if len(flags) == 1)
        if sure:
            self._add(sure.most_common(1)[0][0], word, attached, name)
        elif flags := meanings(name, self.takes):
            self.findings.append(ambiguous(name, flags, word.position))
            self.lost = True
            if not attached:
                self._take_value()
        else:
            self._unknown_flag(word, name, attached)

    def _short(self, word: Word) -> None:
        name, rest = word.text[:2], word.text[2:]
        flag = SHORT_FLAGS.get(name, "")
        if f"-{word.text}" in self.takes:
            message, fix = f"{word.text} lacks a dash.", f"Write -{word.text}."
            self.findings.append(UNKNOWN_FLAG.finding(word.position, word.text, message, fix))
            self._add(f"-{word.text}", word, None)
        elif flag not in self.takes:
            self._unknown_flag(word, name, word if rest else None)
        elif self.takes[flag]:
            value = word._replace(text=rest.removeprefix("=")) if rest else None
            self._add(flag, word, value, name)
        else:
            self._add(flag, word, None, name)
            if rest.lstrip(name):
                self._left.append(word._replace(text=f"-{rest.lstrip(name)}"))

    def _unknown_flag(self, word: Word, name: str, attached: Word | None) -> None:
        meant = nearest(name, self.takes, cutoff=0.87)
        # A vendor's --no-x is as like --x as a typing slip is.
        if meant and meant.startswith("--no-") == name.startswith("--no-"):
            message = f"openstack {self._action} has no flag {name} in any official release."
            fix = f"Write {meant}."
            self.findings.append(UNKNOWN_FLAG.finding(word.position, name, message, fix))
            self._add(meant, word, attached)
        else:
            self.options.append(Option(name, word.position, attached or self._take_value(), name))

    def _add(self, flag: str, word: Word, value: Word | None, written: str = "") -> None:
        takes = self.takes.get(flag, "=")
        if takes and value is None:
            value = self._take_value()
        known = value.text if value and HOLE not in value.text else None
        if value is None and takes in ("=", "#"):
            self._invalid(word, flag, f"{flag} lacks its value.", LACKS_VALUE_FIX)
        elif value and not takes:
            self._invalid(word, flag, f"{flag} takes no value.", "Remove the value.")
        elif known is not None and takes == "#" and not re.fullmatch(_WHOLE_NUMBER, known):
            self._invalid(word, flag, f"{flag} takes a whole number.", "Write one.")
        elif known is not None and known not in CHOICES.get(flag, [known]):
            fix = f"Write {listed(CHOICES[flag], 'or')}."
            self._invalid(word, flag, f"{flag} does not take this value.", fix)
        else:
            self.options.append(Option(flag, word.position, value, written))

    def _stray(self, word: Word) -> None:
        # Any other word may be part of a password, so only a file's name is quoted.
        if re.fullmatch(r"[^\s:=]+\.ya?ml", word.text):
            message = f"No flag takes {word.text}."
            self._invalid(word, word.text, message, "Put -e before each file.")
            self.options.append(Option("--environment-file", word.position, word))
        elif word.text.startswith(("\N{EN DASH}", "\N{EM DASH}", "\N{MINUS SIGN}")):
            message = "This flag starts with a typographic dash."
            self._invalid(word, "", message, "Type it again with hyphens.")
            name = word.text[1:].lstrip("-")
            self._left.append(word._replace(text=("-" if len(name) == 1 else "--") + name))
        else:
            fix = "Remove it, or quote it together with the value before it."
            if word.text.endswith(".sh") and word.position.file == COMMAND_LINE:
                fix = "Put --script before it."
            self._invalid(word, "", "No flag takes this word.", fix)
            # One finding serves the whole run, as when a backslash joins the next command on.
            while self._left and HOLE not in self._left[-1].text and self._take_value():
                self.lost = True

    def _invalid(self, word: Word, key: str, message: str, fix: str) -> None:
        self.findings.append(INVALID_ARGUMENT.finding(word.position, key, message, fix))


def ambiguous(written: str, flags: Sequence[str], position: Position) -> Finding:
    message = f"{written} is short for more than one flag."
    return INVALID_ARGUMENT.finding(position, written, message, f"Write {listed(flags, 'or')}.")
