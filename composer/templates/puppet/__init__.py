"""The classes and parameters of OpenStack's Puppet modules, at the end of each release's branch.

A file of facts/ holds one module. Each line of marks has one for each release, from Queens on:

    = train 0123abc...            the commit that was read
    @ class nova::compute
    ++++++++ enabled vnc_enabled  parameters that every release takes
    ++xx---- vnc_keymap           taken, then kept with no effect, then gone
    > nova::old nova::new         a deprecated key, and the successor that the module names
"""

import fnmatch
import os
from collections.abc import Iterable, Iterator

from composer.base.record import Record
from composer.templates.releases import RELEASES, Release

FACTS = os.path.join(os.path.dirname(__file__), "facts")
MODULES = (
    *("aodh", "barbican", "ceilometer", "cinder", "designate", "glance", "gnocchi", "heat"),
    *("horizon", "ironic", "keystone", "manila", "neutron", "nova", "octavia", "oslo"),
    *("ovn", "placement", "swift", "tripleo", "vswitch"),
)
# These have no branch for each release. Each is read as RDO built it, and has no facts of usage.
OTHER_MODULES = (
    *("apache", "collectd", "haproxy", "memcached", "mysql", "pacemaker", "rabbitmq", "redis"),
    "snmp",
)
TAKEN, IDLE, ABSENT = "+", "x", "-"
# The last heading holds the keys that manifests and templates look up by name.
CLASS, DEFINED_TYPE, LOOKED_UP = "class", "define", "lookups"


class PuppetModule:
    """One module in one release. Hiera fills the parameters of classes, not of defined types."""

    def __init__(self, name: str, release: Release) -> None:
        self.name = name
        # Each with the marks of its parameters.
        self.classes: dict[str, dict[str, str]] = {}
        self.defined_types: dict[str, dict[str, str]] = {}
        self.is_recorded = False
        self._place = list(RELEASES).index(release.name)
        self._looked_up: list[str] = []
        self._marks: dict[str, str] = {}
        self._successors: dict[str, str] = {}
        with open(os.path.join(FACTS, f"{name}.txt")) as stream:
            self._read(stream, release.name)

    def _read(self, lines: Iterable[str], release: str) -> None:
        kind = owner = ""
        for first, *words in map(str.split, lines):
            if first == "=":
                self.is_recorded |= words[0] == release
            elif first == "@":
                kind, owner = words[0], words[-1]
            elif first == ">":
                self._successors[words[0]] = words[1]
            elif first != "#":
                self._add(kind, owner, first, words)

    def _add(self, kind: str, owner: str, marks: str, names: list[str]) -> None:
        if kind == CLASS:
            self._marks.update((f"{owner}::{name}", marks) for name in names)
        if (mark := marks[self._place]) == ABSENT:
            return
        if kind == LOOKED_UP:
            self._looked_up += names
        else:
            owners = self.classes if kind == CLASS else self.defined_types
            owners.setdefault(owner, {}).update(dict.fromkeys(names, mark))

    def mark(self, key: str) -> str:
        owner, _, name = key.rpartition("::")
        mark = self.classes.get(owner, {}).get(name, ABSENT)
        return TAKEN if mark == TAKEN or self.is_looked_up(key) else mark

    def is_looked_up(self, key: str) -> bool:
        """Whether a manifest or a template asks for it by name, whatever classes are included."""
        patterns = (each for each in self._looked_up if "*" in each)
        return key in self._looked_up or any(fnmatch.fnmatchcase(key, each) for each in patterns)

    def keys(self) -> list[str]:
        """Those that have an effect."""
        taken = [key for key, marks in self._marks.items() if marks[self._place] == TAKEN]
        return taken + [key for key in self._looked_up if "*" not in key]

    def releases_with(self, key: str) -> tuple[list[str], list[str]]:
        """The earlier releases in which a class takes the key, and the later ones."""
        marks = list(zip(RELEASES, self._marks.get(key, "")))
        earlier, later = marks[: self._place], marks[self._place + 1 :]
        return [n for n, m in earlier if m == TAKEN], [n for n, m in later if m == TAKEN]

    def successor(self, key: str) -> str | None:
        """The key that the module names in its place, else the only one that is named alike."""
        seen = {key}
        later = self._successors.get(key)
        while later and later not in seen:
            if self.mark(later) == TAKEN:
                return later
            seen.add(later)
            later = self._successors.get(later)
        owner, _, name = key.rpartition("::")
        # Options of logging and of the database moved to classes of their own.
        for moved in (f"{owner}::logging::{name}", f"{owner}::db::{name}"):
            if self.mark(moved) == TAKEN:
                return moved
        alike = {each for each in self.keys() if each.endswith(f"::{name}")}
        return alike.pop() if len(alike) == 1 and "_" in name else None


class PuppetModules:
    """Reads a module when a key first names it."""

    def __init__(self, release: Release) -> None:
        self._release = release
        self._read: dict[str, PuppetModule] = {}

    def of(self, key: str) -> PuppetModule | None:
        name, colons, _ = key.partition("::")
        if not colons or name not in (*MODULES, *OTHER_MODULES):
            return None
        if name not in self._read:
            self._read[name] = PuppetModule(name, self._release)
        return self._read[name] if self._read[name].is_recorded else None


class DroppedKey(Record):
    key: str
    successor: str | None


def dropped_keys(keys: Iterable[str], earlier: Release, later: Release) -> Iterator[DroppedKey]:
    """Those of the hiera keys that have an effect in the earlier release and none in the later."""
    before, after = PuppetModules(earlier), PuppetModules(later)
    for key in keys:
        old, new = before.of(key), after.of(key)
        if old and new and old.mark(key) == TAKEN and new.mark(key) != TAKEN:
            yield DroppedKey(key, new.successor(key))
