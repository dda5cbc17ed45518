"""A stock file's keys and values, each on its own line, as a built-in catalog keeps them.

    4|resource_registry:
    for role in roles
    if 'external_bridge' in role.tags
    2|  OS::TripleO::«role.name»::Net::SoftwareConfig: net-config-bridge.yaml
    end
    end

The number before a `|` says how many lines further down the text stands; the default is 1.
`for`, `if`, `else` and `set` say for which roles and networks it holds. `need FILE:LINE X` says
that the real file cannot be rendered unless X can be worked out.
"""

import functools
import re
from collections.abc import Callable, Iterator
from typing import Any

from composer.templates.expression import Expression, Variables, parse_expression

OPEN, CLOSE = "«", "»"
_TEXT_LINE = re.compile(r"^(\d*)\|(.*)", re.MULTILINE)
_LINE = re.compile(r"^(?:((?:\d*\|.*\n?)+)|(for|if|else|end|set|need)\b ?(.*))", re.MULTILINE)
PLACEHOLDER = re.compile(f"{OPEN}(.*?){CLOSE}")

type _Step = Callable[[dict[str, Any], list[str]], None]


class UnmetNeedError(Exception):
    def __init__(self, place: str, reason: str) -> None:
        super().__init__(reason)
        self.file, _, line = place.rpartition(":")
        self.line = int(line)
        self.reason = reason


def plain_text(outline: str) -> str:
    """The YAML of a file that is not rendered."""
    return _text(outline)[1:] + "\n"


class Outline:
    """Of a Jinja source."""

    def __init__(self, outline: str) -> None:
        self._expression = functools.cache(parse_expression)
        self._steps, _ = self._block(_LINE.finditer(outline))

    def filled(self, variables: Variables) -> str:
        """The YAML for some roles and networks. Raises UnmetNeedError."""
        parts: list[str] = []
        try:
            _run(self._steps, dict(variables), parts)
        except (TypeError, LookupError) as error:
            # Jinja fails on the same value, at a line that the outline does not keep.
            raise UnmetNeedError(":1", str(error)) from None
        return "".join(parts)[1:]

    def _block(self, lines: Iterator[re.Match[str]]) -> tuple[list[_Step], str]:
        """The steps up to an `else` or `end`, and that word."""
        steps: list[_Step] = []
        for line in lines:
            text, word, rest = line.groups()
            if text:
                steps.append(self._write(_text(text)))
            elif word in ("else", "end"):
                return steps, word
            elif word == "for":
                names, _, items = rest.partition(" in ")
                steps.append(_loop(names, self._expression(items), self._block(lines)[0]))
            elif word == "if":
                then, closing = self._block(lines)
                otherwise = self._block(lines)[0] if closing == "else" else []
                steps.append(_choice(self._expression(rest), then, otherwise))
            elif word == "set":
                name, _, value = rest.partition(" = ")
                steps.append(_assignment(name, self._expression(value)))
            else:
                place, _, value = rest.partition(" ")
                steps.append(_need(place, self._expression(value)))
        return steps, ""

    def _write(self, text: str) -> _Step:
        pieces = PLACEHOLDER.split(text)
        values = [self._expression(source) for source in pieces[1::2]]

        def write(variables: dict[str, Any], parts: list[str]) -> None:
            filled = pieces.copy()
            filled[1::2] = [str(value(variables)) for value in values]
            parts.extend(filled)

        return write


def _text(lines: str) -> str:
    return "".join(["\n" * int(gap or 1) + text for gap, text in _TEXT_LINE.findall(lines)])


def _run(steps: list[_Step], variables: dict[str, Any], parts: list[str]) -> None:
    for step in steps:
        step(variables, parts)


def _loop(names: str, items: Expression, body: list[_Step]) -> _Step:
    targets = names.split(", ")

    def loop(variables: dict[str, Any], parts: list[str]) -> None:
        for item in items(variables):
            bound = zip(targets, item if len(targets) > 1 else [item])
            _run(body, {**variables, **dict(bound)}, parts)

    return loop


def _choice(test: Expression, then: list[_Step], otherwise: list[_Step]) -> _Step:
    return lambda variables, parts: _run(then if test(variables) else otherwise, variables, parts)


def _assignment(name: str, value: Expression) -> _Step:
    return lambda variables, _: variables.update({name: value(variables)})


def _need(place: str, value: Expression) -> _Step:
    def need(variables: dict[str, Any], _: list[str]) -> None:
        try:
            value(variables)
        except (TypeError, LookupError) as error:
            raise UnmetNeedError(place, str(error)) from None

    return need
