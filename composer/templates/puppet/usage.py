"""Which services include each Puppet class, and what the class then asks of hiera.

A file of facts/usage/ holds one module. A line has a kind of fact, a mark for each release, and
what that fact holds for:

    @ nova::compute
    may ++++++++ nova-compute     services whose manifest can lead to the class; * for every node
    does ++++++++ nova-compute    services whose manifest is sure to
    Hash ++++++++ numa_nodes      parameters that Puppet validates as Hash, Array or Boolean
    tests ++++++++ vnc_enabled    switches that a condition takes as they are
    fills ++++++++ api=x_config   parameters whose entries become options of that resource type
    sets ++++++++ x_config:DEFAULT/debug=debug   options that the class always declares

Under the name of a resource type, `knows` lists the options that any manifest can write.
"""

import os
import re

from composer.templates.puppet import FACTS, TAKEN
from composer.templates.releases import RELEASES, Release

USAGE = os.path.join(FACTS, "usage")
MAY, DOES, TESTS, FILLS, SETS = "may", "does", "tests", "fills", "sets"
KNOWS = "knows"
KINDS = {"Hash": dict, "Array": list, "Boolean": bool}
EVERY_NODE = "*"


def service_label(path: str) -> str:
    """What a service's templates have in common, in every release and for each way to run it."""
    ending = r"(-(container|baremetal|pacemaker)(-puppet|-ansible)?)?(\.j2)?\.yaml$"
    return re.sub(ending, "", os.path.basename(path))


class ModuleUsage:
    def __init__(self, name: str, release: Release) -> None:
        self._place = list(RELEASES).index(release.name)
        # By kind and class: the marks, and the words that they hold for.
        self._lines: dict[tuple[str, str], list[tuple[str, str]]] = {}
        owner = ""
        with open(os.path.join(USAGE, f"{name}.txt")) as stream:
            for kind, _, rest in (line.rstrip().partition(" ") for line in stream):
                if kind == "@":
                    owner = rest
                elif kind != "#":
                    marks, _, words = rest.partition(" ")
                    self._lines.setdefault((kind, owner), []).append((marks, words))

    def _words(self, kind: str, owner: str, releases_back: int = 0) -> list[str]:
        place = self._place - releases_back
        lines = self._lines.get((kind, owner), ()) if place >= 0 else ()
        return [word for marks, words in lines if marks[place] == TAKEN for word in words.split()]

    def may_include(self, owner: str) -> set[str]:
        return set(self._words(MAY, owner))

    def sure_to_include(self, owner: str) -> set[str]:
        return set(self._words(DOES, owner))

    def kind_of(self, key: str) -> type | None:
        owner, _, name = key.rpartition("::")
        return next((KINDS[kind] for kind in KINDS if name in self._words(kind, owner)), None)

    def is_switch(self, key: str) -> bool:
        owner, _, name = key.rpartition("::")
        return name in self._words(TESTS, owner)

    def resource_filled_by(self, key: str) -> str | None:
        owner, _, name = key.rpartition("::")
        return dict(word.split("=") for word in self._words(FILLS, owner)).get(name)

    def options(self, resource: str) -> set[str]:
        """As section/name, those that the module can write in any release. A service has more."""
        lines = self._lines.get((KNOWS, resource), ())
        return {word for _, words in lines for word in words.split()}

    def declarers(self, resource: str, option: str, releases_back: int = 0) -> dict[str, str]:
        """The classes that declare the option, each with the parameter that gives its value."""
        start = f"{resource}:{option}="
        return {
            owner: word.removeprefix(start)
            for (kind, owner), lines in self._lines.items()
            if kind == SETS and any(start in words for _, words in lines)
            for word in self._words(SETS, owner, releases_back)
            if word.startswith(start)
        }
