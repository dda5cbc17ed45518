"""The text form of the built-in catalogs: a fact on each line, under the file that states it.

    @ deployment/time/timezone-baremetal-ansible.yaml
    service timezone
    string TimeZone role_specific = "UTC"

Each file of catalogs/ holds what is true of one run of releases, such as `stein-train.txt`, so a
release reads only its own. Environments, data files and Jinja sources have an outline instead.
"""

import json
import os
from collections.abc import Callable, Iterable

from composer.templates.releases import RELEASES
from composer.templates.template import Parameter, Template, Use

CATALOG_FOLDER = os.path.join(os.path.dirname(__file__), "catalogs")
# Headings that are not files.
ORIGIN = "(origin)"
JINJA_WORDS = "(jinja words)"
SHARED_SERVICES = "(shared services)"
# In place of the outline of an environment that has nothing but comments.
EMPTY = "empty"
# Starts what stands for a script, a certificate or a long text.
STOCK_TEXT = "(stock text "

FLAGS = ("required", "hidden", "deprecated", "role_specific")
TYPE_WORDS = {kind: kind for kind in ("string", "json", "boolean", "number")}
TYPE_WORDS["list"] = "comma_delimited_list"


def read_facts(release_name: str) -> dict[str, str]:
    """The lines under each heading."""
    names = list(RELEASES)
    place = names.index(release_name)
    facts: dict[str, str] = {}
    for first in names[: place + 1]:
        for last in names[place:]:
            with open(os.path.join(CATALOG_FOLDER, file_name(first, last)), "rb") as stream:
                blocks = stream.read().decode().split("\n@ ")
            for block in blocks[1:]:
                heading, _, lines = block.partition("\n")
                facts[heading] = f"{facts[heading]}\n{lines}" if heading in facts else lines
    return facts


def file_name(first: str, last: str) -> str:
    return f"{first}.txt" if first == last else f"{first}-{last}.txt"


def parse_template(
    lines: Iterable[str], parse: Callable[[str], tuple[str, Parameter]]
) -> Template | None:
    """`parse` is `parse_parameter`, perhaps with a memory: most lines are in many templates."""
    parameters, uses = [], []
    service_name, found, odd_outputs = None, False, False
    for line in lines:
        verb, _, rest = line.partition(" ")
        if verb in TYPE_WORDS:
            parameters.append(parse(line))
        elif verb in ("use", "may-use"):
            kind, *properties = rest.split()
            uses.append(Use(kind, tuple(properties), verb == "may-use"))
        elif verb in ("template", "service"):
            service_name, found = rest or None, True
        elif verb == "odd-outputs":
            odd_outputs = True
    by_name = dict(sorted(dict(parameters).items()))
    return Template(by_name, tuple(sorted(uses)), service_name, odd_outputs) if found else None


def parse_parameter(line: str) -> tuple[str, Parameter]:
    """`TYPE NAME [FLAG...] [= DEFAULT]`, and then perhaps a tab and the constraints."""
    declaration, _, constraints = line.partition("\t")
    head, _, default = declaration.partition(" = ")
    kind, name, *flags = head.split()
    return name, Parameter(
        TYPE_WORDS[kind],
        "required" in flags,
        "hidden" in flags,
        "deprecated" in flags,
        "role_specific" in flags,
        tuple(json.loads(constraints)) if constraints else (),
        json.loads(default) if default else None,
    )
