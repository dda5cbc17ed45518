"""Pieces from which the form of a value is described. Each yields what is wrong with one."""

import re
from collections.abc import Callable, Iterator, Mapping

from composer.base.wording import did_you_mean, listed
from composer.checks.blame import at_key, at_value, bare
from composer.checks.features.reading import misspelt_keys
from composer.checks.rule import Problem
from composer.overcloud.cpus import is_literal
from composer.overcloud.value import Value

type Form = Callable[[Value], Iterator[Problem]]


def _label(given: Value) -> str:
    """Such as `An entry of ExtraSysctlSettings`, or `url in HorizonDomainChoices`."""
    inside = given.inside[1:] if given.inside[:1] == (given.name,) else given.inside
    if not inside:
        return given.name
    last = inside[-1]
    is_plain = isinstance(last, str) and re.fullmatch(r"[\w./-]+", last)
    return f"{bare(last)} in {given.name}" if is_plain else f"An entry of {given.name}"


def _is_given(given: Value) -> bool:
    return given.value not in (None, "", [], {}) and given.known


def _is_left_open(given: Value) -> bool:
    """Whether the deploy fills it in, or the rule pasted-text speaks for it."""
    return not is_literal(given) or "<" in str(given.value) or not str(given.value).isascii()


def anything(_: Value) -> Iterator[Problem]:
    return iter(())


def text(fits: str | Callable[[str], object], wanted: str, example: str) -> Form:
    """`fits` is a pattern or a test."""

    def judge(given: Value) -> Iterator[Problem]:
        written = str(given.value).strip()
        if not _is_given(given) or _is_left_open(given):
            return
        if not (re.fullmatch(fits, written) if isinstance(fits, str) else fits(written)):
            message = f"{_label(given)} must be {wanted}."
            yield at_value(given, message, f"Write it like {example}.")

    return judge


def one_of(choices: str) -> Form:
    def judge(given: Value) -> Iterator[Problem]:
        known = choices.split()
        if _is_given(given) and not _is_left_open(given) and str(given.value) not in known:
            fix = did_you_mean(str(given.value), known, f"Use {listed(known, 'or')}.")
            yield at_value(given, f"{_label(given)} is none of its choices.", fix)

    return judge


def mildly(form: Form) -> Form:
    return lambda given: (problem._replace(severity="warning") for problem in form(given))


def words(each: Form) -> Form:
    """A list, or a text with commas."""

    def judge(given: Value) -> Iterator[Problem]:
        found = given.words()
        # The rule pasted-text speaks for a list in quotes.
        if not (found and found[0].value.startswith(("['", '["'))):
            for word in found:
                yield from each(word)

    return judge


def list_of(each: Form) -> Form:
    def judge(given: Value) -> Iterator[Problem]:
        if _is_given(given) and not given.items() and not _is_left_open(given):
            yield at_key(given, f"{_label(given)} must be a list.", "Start each entry with a dash.")
        for item in given.items():
            yield from each(item)

    return judge


def map_of(each: Form, key: Form = anything) -> Form:
    def judge(given: Value) -> Iterator[Problem]:
        if _is_given(given) and not given.entries() and not _is_left_open(given):
            fix = "Write each entry as a key, with no dash."
            yield at_key(given, f"{_label(given)} must be a map.", fix)
        for name, value in given.entries():
            for problem in key(value._replace(value=name)):
                yield problem._replace(position=value.locate(value=False))
            yield from each(value)

    return judge


def record(needed: str, optional: str = "", forms: Mapping[str, Form] | None = None) -> Form:
    """A map with these keys. Of other keys only a near miss counts."""

    def judge(given: Value) -> Iterator[Problem]:
        if not given.entries() and _is_left_open(given):
            return
        slips = list(misspelt_keys(given, [*needed.split(), *optional.split()]))
        yield from slips
        absent = [key for key in needed.split() if given.part(key).value is None]
        if absent and not slips:
            example = ", ".join(f"{key}: ..." for key in needed.split())
            message = f"{_label(given)} must be a map with {listed(absent)}."
            yield at_key(given, message, f"Write it like {{{example}}}.")
        for key, form in (forms or {}).items():
            yield from form(given.part(key))

    return judge
