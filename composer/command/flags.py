"""The flags of `openstack overcloud deploy`, read as its argument parser reads them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from composer.base.findings import Finding, Position, Severity
from composer.base.wording import listed, nearest
from composer.command.model import COMMAND_LINE

# Stands for text that only running a script would give. No shell word can hold it.
HOLE = "\0"

# By python-tripleoclient, Queens to Zed. `=` takes a value, `#` a whole number, `?` may take one.
_IN_EVERY_RELEASE = """
    answers-file= config-download deployed-server disable-password-generation disable-validations
    dry-run environment-directory= environment-file= force-postconfig libvirt-type= networks-file=
    no-cleanup no-proxy= ntp-server= output-dir= overcloud-ssh-key= overcloud-ssh-user= roles-file=
    run-validations skip-deploy-identifier skip-postconfig stack= templates? timeout#
    update-plan-only validation-errors-nonfatal validation-warnings-fatal
"""
_IN_SOME_RELEASES = """
    allow-deprecated-network-data ansible-forks# baremetal-deployment? block-storage-flavor=
    block-storage-scale# ceph-storage-flavor= ceph-storage-scale# compute-flavor= compute-scale#
    config-dir= config-download-only config-download-timeout# config-type= control-flavor=
    control-scale# deployment-python-interpreter= disable-container-prepare
    disable-protected-resource-types heat-container-api-image= heat-container-engine-image=
    heat-type= inflight-validations limit= network-config network-ports no-config-download
    no-preserve-config overcloud-ssh-enable-timeout# overcloud-ssh-network=
    overcloud-ssh-port-timeout# override-ansible-cfg= plan-environment-file= provision-nodes
    reg-activation-key= reg-force reg-method= reg-org= reg-sat-url= rhel-reg rm-heat setup-only
    skip-heat-pull skip-nodes-and-networks skip-tags= stack-only swift-storage-flavor=
    swift-storage-scale# tags= vip-file= working-dir= yes
"""
# Those of `openstack` itself. Each authentication plugin adds more that start with --os-.
_GLOBAL = "debug insecure log-file= os-beta-command quiet timing verbose verify"

_VALUES = {
    f"--{flag.rstrip('=#?')}": flag[-1] if flag[-1] in "=#?" else ""
    for flag in f"{_IN_EVERY_RELEASE} {_IN_SOME_RELEASES} {_GLOBAL}".split()
}
SHORT_FLAGS = {
    "-b": "--baremetal-deployment",
    "-e": "--environment-file",
    "-n": "--networks-file",
    "-p": "--plan-environment-file",
    "-q": "--quiet",
    "-r": "--roles-file",
    "-t": "--timeout",
    "-v": "--verbose",
    "-y": "--yes",
}
LONG_FLAGS = frozenset(_VALUES)
# Those that say which stack is deployed, and from which files.
DECIDING_FLAGS = (
    "--answers-file",
    "--environment-directory",
    "--environment-file",
    "--networks-file",
    "--roles-file",
    "--stack",
    "--templates",
)


class Word(NamedTuple):
    text: str
    position: Position
    # What fills the first HOLE in `text`, such as "$SITE".
    depends_on: str = ""


class Option(NamedTuple):
    flag: str
    position: Position
    value: Word | None


def flags_starting(prefix: str) -> list[str]:
    """The flags that `prefix` may stand for."""
    if prefix in LONG_FLAGS or prefix.startswith("--os-"):
        return [prefix]
    matches = sorted(flag for flag in LONG_FLAGS if flag.startswith(prefix))
    lasting = {f"--{flag.rstrip('=#?')}" for flag in _IN_EVERY_RELEASE.split()}
    # An abbreviation that only a later release makes ambiguous is fine on the earlier ones.
    return [flag for flag in matches if flag in lasting] or matches


def _is_flag(text: str) -> bool:
    name = text.partition("=")[0]
    return bool(re.fullmatch(r"-(?!\d+$)[^ ]+", name)) or name[:2] in SHORT_FLAGS


class OptionReader:
    """Sorts words into options, words that cannot be known, and findings."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.options: list[Option] = []
        self.unknown: list[Word] = []
        self.findings: list[Finding] = []
        # Whether a word that was meant to name a file may have been left out.
        self.lost = False
        self._left = list(reversed(words))
        while self._left:
            word = self._left.pop()
            if HOLE in word.text[: 2 if word.text[:2] in SHORT_FLAGS else None].partition("=")[0]:
                self.unknown.append(word)
                self._take_value()
            elif not _is_flag(word.text):
                self._stray(word)
            elif word.text.startswith("--"):
                self._long(word)
            else:
                self._short(word)

    def _take_value(self) -> Word | None:
        return self._left.pop() if self._left and not _is_flag(self._left[-1].text) else None

    def _long(self, word: Word) -> None:
        name, equals, value = word.text.partition("=")
        flags = flags_starting(name)
        attached = word._replace(text=value) if equals else None
        if len(flags) == 1:
            self._add(flags[0], word, attached)
        elif flags:
            message = f"{name} is short for more than one flag."
            self._report(word, "invalid-argument", name, message, f"Write {listed(flags, 'or')}.")
            self.lost = True
            if not attached:
                self._take_value()
        else:
            self._unknown_flag(word, name, attached)

    def _short(self, word: Word) -> None:
        name, rest = word.text[:2], word.text[2:]
        flag = SHORT_FLAGS.get(name)
        if f"-{word.text}" in LONG_FLAGS:
            message = f"{word.text} lacks a dash."
            self._report(word, "unknown-flag", word.text, message, f"Write -{word.text}.")
            self._add(f"-{word.text}", word, None)
        elif flag is None:
            self._unknown_flag(word, name, word if rest else None)
        elif _VALUES[flag]:
            self._add(flag, word, word._replace(text=rest.removeprefix("=")) if rest else None)
        else:
            self._add(flag, word, None)
            if rest.lstrip(name):
                self._left.append(word._replace(text=f"-{rest.lstrip(name)}"))

    def _unknown_flag(self, word: Word, name: str, attached: Word | None) -> None:
        message = f"openstack overcloud deploy has no flag {name} in any official release."
        meant = nearest(name, LONG_FLAGS, cutoff=0.87)
        # A vendor's --no-x is as like --x as a typing slip is.
        if meant and meant.startswith("--no-") == name.startswith("--no-"):
            self._report(word, "unknown-flag", name, message, f"Write {meant}.")
            self._add(meant, word, attached)
            return
        fix = "Correct it, unless your vendor's client adds it."
        self._report(word, "unknown-flag", name, message, fix, "warning")
        value = attached or self._take_value()
        self.options.append(Option(name, word.position, value))

    def _add(self, flag: str, word: Word, value: Word | None) -> None:
        takes = _VALUES.get(flag, "=")
        if takes and value is None:
            value = self._take_value()
        if value is None and takes in ("=", "#"):
            message, fix = f"{flag} lacks its value.", "Add the value, or remove the flag."
        elif value and not takes:
            message, fix = f"{flag} takes no value.", "Remove the value."
        elif value and takes == "#" and not re.fullmatch(r"\s*[-+]?[\d_\0]+\s*", value.text):
            message, fix = f"{flag} takes a whole number.", "Write one."
        else:
            self.options.append(Option(flag, word.position, value))
            return
        self._report(word, "invalid-argument", flag, message, fix)

    def _stray(self, word: Word) -> None:
        # Any other word may be part of a password, so only a file's name is quoted.
        if re.fullmatch(r"[^\s:=]+\.ya?ml", word.text):
            message = f"No flag takes {word.text}."
            self._report(word, "invalid-argument", word.text, message, "Put -e before each file.")
            self.options.append(Option("--environment-file", word.position, word))
        elif word.text.startswith(("\N{EN DASH}", "\N{EM DASH}", "\N{MINUS SIGN}")):
            message = "This flag starts with a typographic dash."
            self._report(word, "invalid-argument", "", message, "Type it again with hyphens.")
            name = word.text[1:].lstrip("-")
            self._left.append(word._replace(text=("-" if len(name) == 1 else "--") + name))
        else:
            fix = "Remove it, or quote it together with the value before it."
            if word.text.endswith(".sh") and word.position.file == COMMAND_LINE:
                fix = "Put --script before it."
            self._report(word, "invalid-argument", "", "No flag takes this word.", fix)
            # One finding serves the whole run, as when a backslash joins the next command on.
            while self._left and HOLE not in self._left[-1].text and self._take_value():
                self.lost = True

    def _report(
        self, word: Word, rule: str, key: str, message: str, fix: str, severity: Severity = "error"
    ) -> None:
        self.findings.append(Finding(rule, severity, word.position, key, message, fix))
