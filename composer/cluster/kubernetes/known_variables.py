"""The variables that each Kubespray really has, as tools/kubespray_facts.py recorded them."""

import json
import os
from typing import Any

from composer.base.record import Record


class KnownVariable(Record):
    # boolean, number, text, list, map, collection (a list or a map) or any; image or download
    # for a place that a mirror replaces; removed or constant for one that cannot be set.
    kind: str
    # Recorded only for switches, numbers, choices and places.
    default: Any = None
    choices: tuple[Any, ...] = ()


def facts_file(tag: str) -> str:
    return os.path.join(os.path.dirname(__file__), "facts", f"kubespray-{tag}.tsv")


def known_variables(tag: str) -> dict[str, KnownVariable]:
    with open(facts_file(tag)) as stream:
        _, *rows = (f"{line}\t\t".split("\t") for line in stream.read().splitlines())
    return {
        name: KnownVariable(
            kind,
            json.loads(default) if default else None,
            tuple(json.loads(choices)) if choices else (),
        )
        for name, kind, default, choices, *_ in rows
    }
