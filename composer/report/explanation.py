"""An explanation, for people and for programs."""

import json
import textwrap
from collections.abc import Iterator, Sequence

from composer.base.wording import listed
from composer.report.changes import value_text
from composer.report.coverage import Coverage
from composer.report.lines import inert
lazy from composer.analysis.explain.model import Explanation

_WIDTH = 100


def explanations_as_json(explanations: Sequence[Explanation], coverage: Coverage) -> str:
    records = [
        {
            **each._asdict(),
            "origins": [origin._asdict() for origin in each.origins],
            "users": [user._asdict() for user in each.users],
        }
        for each in explanations
    ]
    return (
        json.dumps({"explanations": records, "coverage": coverage.record()}, indent=2, default=str)
        + "\n"
    )


def explanations_as_text(explanations: Sequence[Explanation], coverage: Coverage) -> str:
    texts = ("".join(f"{inert(line)}\n" for line in _lines(each)) for each in explanations)
    return "\n".join([*texts, coverage.text()])


def _lines(explanation: Explanation) -> Iterator[str]:
    text = str if explanation.kind in ("service", "type") else value_text
    value = explanation.value
    yield explanation.key + ("" if value is None else f": {text(value)}")
    yield from (f"  On {role}: {text(own)}" for role, own in explanation.role_values.items())
    yield from _paragraph(" ".join([explanation.reason, *explanation.remarks]))
    if explanation.origins:
        yield from ("", "Set by, weakest first")
    for origin in explanation.origins:
        yield f"  {origin.file}:{origin.line} {origin.effect}: {text(origin.value)}"
    if explanation.description or explanation.types:
        yield from ("", "In the templates")
    facts = {
        "Type": listed(explanation.types, "or"),
        "Default": listed(map(value_text, explanation.defaults), "or"),
        "Allowed": listed(map(value_text, explanation.allowed), "or", most=30),
    }
    yield from (f"  {label}: {fact}" for label, fact in facts.items() if fact)
    yield from _paragraph(explanation.description)
    if explanation.users:
        yield from ("", "Used by")
    by_roles: dict[str, list[str]] = {}
    for user in explanation.users:
        by_roles.setdefault(listed(user.roles, most=100), []).append(user.name)
    for roles, names in by_roles.items():
        yield from _paragraph(listed(names, most=1000) + (f", on {roles}" if roles else ""), "    ")


def _paragraph(text: str, indent: str = "  ") -> list[str]:
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent="  ",
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
