"""What the shell would hold at one point of a script, and what one reading of it assumes."""

import os
import re
from collections.abc import Callable, Hashable, Mapping

from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.command.gaps import HOLE, UNKNOWN_ARGUMENT, Gap
from composer.command.invocation import Writing
from composer.command.model import PathMap, path_within
from composer.command.script.comments import AbsentFile
from composer.command.script.limits import Budget
from composer.command.script.syntax import Substitution
from composer.command.script.values import (
    Items,
    ShellText,
    blurred,
    either,
    hole,
    known,
    same,
    text_of,
)
lazy from composer.templates.catalog import Tree

# All that a branch can change is kept as variables, under names that no script can use.
ARGUMENTS = "@"
# Set while the arguments are the script's own and none is supplied: an item for each shift.
SHIFTED = "<shifted>"
FOLDER_STACK = "<pushd>"
NULLGLOB = "<nullglob>"
ALL_EXPORT = "<allexport>"
# These go before a variable's name.
EXPORTED = "<exported>"
READ_ONLY = "<read-only>"
UNFOLLOWED = "<unfollowed>"
FUNCTION = "<function>"

_NAMED = re.compile(r"^~(?=/)|\$\{?(\w+)\}?")
# The shell sets these itself, so no default of the script applies to them.
_ONE_WORD = re.compile(r"[?$!-]|RANDOM|SECONDS|LINENO|E?UID|PPID|BASHPID|HOSTNAME|EPOCH\w+")
_SHELLS_OWN = re.compile(r"_|BASH\w*|FUNCNAME|PIPESTATUS|DIRSTACK|SHLVL|SHELL\w*|OSTYPE|PATH")


class ScriptStart(Record):
    """Where a script is started, and with what."""

    path: str
    folder: str
    path_map: PathMap
    supplied: Mapping[str, str]
    absent: Mapping[str, str]
    # Gives the templates that stand for the undercloud's installed ones, if any do.
    installed_tree: Callable[[], Tree] | None = None


class Assumptions(Record):
    # The outcome of each condition that is not explored both ways.
    outcomes: Mapping[Hashable, bool] = {}
    # Variables that do not count as unset, since the script then deploys nothing.
    required: frozenset[str] = frozenset()
    # Whether even a file that the checkout lacks may be there, and every early exit is passed over.
    lenient: bool = False


class Equality(Record):
    """The condition that some unknown text is `text`."""

    origin: Hashable
    text: str


class Doubt(Record):
    """The outcome of a command, when only running it would tell."""

    position: Position
    gap: Gap


type Status = bool | Doubt


class Unread(Record):
    """Something that the script does and the reader cannot follow."""

    finding: Finding
    gap: Gap | None = None


class Shell:
    def __init__(
        self,
        start: ScriptStart,
        assumptions: Assumptions,
        capture: Callable[[Substitution], ShellText],
    ) -> None:
        self.start = start
        self.assumptions = assumptions
        self.capture = capture
        self.budget = Budget(Position(start.path))
        # A name that is absent may come from outside the script; one that was unset has no items.
        self.variables: dict[str, Items] = {}
        self.function_depth = 0
        self.output: list[ShellText] = []
        # By absolute local path: files that the script writes, and all that it makes or removes.
        self.written: dict[str, Writing] = {}
        self.touched: set[str] = set()
        self.declared_absent: list[AbsentFile] = []
        # The outcome of the last `$(...)`, which is that of a bare assignment.
        self.last_substitution: Status = True
        # What may have changed the shell in ways not known, which matters if a deploy follows.
        self.blind: list[Unread] = []
        # Tells each run of a statement from every other; None in it where rounds are not counted.
        self.trail: list[Hashable] = []
        self.conditions: dict[Hashable, Doubt] = {}
        self.files_tested = 0
        # Variables that were read before the script set them, and those then taken as unset.
        self.asked: set[str] = set()
        self.defaulted: dict[str, None] = {}
        # The variables to which the statement whose condition is being read may give a default.
        self.defaulting: frozenset[str] = frozenset()
        self._assumed_texts = {
            key.origin: key.text
            for key, holds in assumptions.outcomes.items()
            if holds and isinstance(key, Equality)
        }

    def items(self, name: str, position: Position) -> Items:
        items = self.variables.get(name)
        if items is not None:
            self.asked.update([name] if name in self.start.supplied else [])
            return items
        if _ONE_WORD.fullmatch(name) or _SHELLS_OWN.fullmatch(name):
            gap = Gap(f"${name}", name if name.isidentifier() else "", one_word=name[0] != "_")
            return (hole(gap if _ONE_WORD.fullmatch(name) else blurred(gap), position),)
        self.asked.add(name)
        return (self.unknown(Gap(f"${name}", name, origin=name), position),)

    def value(self, name: str, position: Position) -> ShellText:
        return (*self.items(name, position), ())[0]

    def text(self, name: str) -> str:
        """Empty for a variable that the script has not set."""
        return text_of((*self.variables.get(name, ()), ())[0])

    def set_text(self, name: str, text: str) -> None:
        self.variables[name] = (known(text, self.budget.position),)

    def unknown(self, gap: Gap, position: Position) -> ShellText:
        """The gap, or the text that this reading assumes for it."""
        text = self._assumed_texts.get(gap.origin)
        return hole(gap, position) if text is None else known(text, position)

    def forget(self, name: str, gap: Gap) -> None:
        self.variables[name] = (hole(blurred(gap, many=True), self.budget.position),)

    def takes_as_unset(self, name: object) -> bool:
        """Whether a variable from outside gets its default, as when the script is run bare."""
        required = self.assumptions.required
        if not isinstance(name, str) or name in required or Equality(name, "") in self.outcomes:
            return False
        if name.isdigit() and ARGUMENTS in required:
            return False
        self.defaulted[name] = None
        return True

    @property
    def outcomes(self) -> Mapping[Hashable, bool]:
        return self.assumptions.outcomes

    def here(self) -> Hashable:
        """Names this run of this statement, if it is sure to happen at most once."""
        return None if None in self.trail else tuple(self.trail)

    def decide(self, gap: Gap, position: Position, condition: Hashable = None) -> Status:
        """The outcome of a test on `gap`. Tests with the same `condition` have the same outcome."""
        if gap.choice is not None:
            return Doubt(position, gap)
        condition = condition or self.here()
        if condition in self.outcomes:
            return self.outcomes[condition]
        doubt = Doubt(position, gap._replace(choice=condition))
        self.conditions.setdefault(condition, doubt)
        return doubt

    def cannot_follow(self, what: str, gap: Gap | None = None) -> None:
        at = self.budget.position
        if gap:
            self.blind.append(Unread(gap.finding(at, what), gap))
            return
        message = f"{what} is not followed, so the deploy's arguments may differ from those read."
        fix = "Do without it, or give the flags to compose-env check without --script."
        self.blind.append(Unread(UNKNOWN_ARGUMENT.finding(at, what, message, fix)))

    def absolute(self, path: str) -> str:
        whole = os.path.join(self.text("PWD") or HOLE, path)
        return HOLE if HOLE in whole else os.path.normpath(whole)

    def local_path(self, path: str) -> str | None:
        """Where a path of the script lies on this machine, if it is known."""
        whole = self.absolute(path)
        self.budget.spend(5, len(whole))
        return None if whole == HOLE else self.start.path_map.local(whole)

    @property
    def absent(self) -> dict[str, str]:
        """What is kept out of git. A comment's path may start here, or beside its script."""
        found = {}
        for written, kind, position in self.declared_absent:
            path = _NAMED.sub(lambda name: self.text(name[1] or "HOME") or HOLE, written)
            beside = os.path.join(os.path.dirname(os.path.abspath(position.file)), path)
            found.update({local: kind for local in map(self.local_path, (path, beside)) if local})
        return {**found, **self.start.absent}

    def in_checkout(self, local: str) -> bool:
        """Whether the files here tell what the undercloud has at this place."""
        start = self.start
        beside = os.path.dirname(os.path.abspath(start.path))
        folders = (start.folder, beside, os.getcwd(), *start.path_map.folders.values())
        return any(at != os.sep and path_within(at, local) is not None for at in folders)

    def snapshot(self) -> dict[str, Items]:
        self.budget.spend(1, len(self.variables))
        return dict(self.variables)

    def restore(self, saved: Mapping[str, Items | None]) -> None:
        for name, items in saved.items():
            self.variables.pop(name, None)
            if items is not None:
                self.variables[name] = items

    def merge(self, other: Mapping[str, Items], doubt: Doubt) -> None:
        """Keeps what holds both here and after another branch, which `doubt` chooses between."""
        self.budget.spend(1 + len(other) // 4)
        for name in {**self.variables, **other}:
            ours, theirs = self.variables.get(name), other.get(name)
            if ours is not theirs:
                self.budget.spend(sum(map(len, (*(ours or ()), *(theirs or ())))))
            if not same(ours, theirs):
                self.variables[name] = either(ours or (), theirs or (), doubt.gap, doubt.position)

    def make_local(self, name: str) -> bool:
        """False if it is already. What it hides is kept behind an item that says it was set."""
        key, hidden = f"<local {self.function_depth}>{name}", self.variables.get(name)
        if key in self.variables:
            return False
        self.variables[key] = () if hidden is None else ((), *hidden)
        return True

    def is_local(self, name: str, below: int = 0) -> bool:
        """Whether a function being run has it, leaving out the innermost `below`."""
        depths = range(1, self.function_depth + 1 - below)
        return any(f"<local {depth}>{name}" in self.variables for depth in depths)

    def drop_locals(self) -> None:
        prefix = f"<local {self.function_depth}>"
        self.budget.spend(1, len(self.variables))
        for key in [key for key in self.variables if key.startswith(prefix)]:
            kept = self.variables.pop(key)
            hidden = kept[1:] if kept[:1] == ((),) else kept or None
            self.restore({key.removeprefix(prefix): hidden})

    def exported(self) -> dict[str, Items]:
        """The variables and functions that a child process gets."""
        found = {}
        for key, mark in self.variables.items():
            name = key.removeprefix(EXPORTED)
            if key != name and mark and name in self.variables:
                doubtful = any(piece.gap for item in mark for piece in item)
                found.update({key: mark, name: mark if doubtful else self.variables[name][:1]})
        return found

    def mark(self, name: str) -> None:
        self.variables[name] = ((),)
