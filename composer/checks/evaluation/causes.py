"""Which of the user's settings makes a template fail."""

from collections.abc import Iterator
from typing import Any

from composer.base.findings import Position
from composer.base.schema import dotted
from composer.command.model import file_and_line
from composer.hot.failure import Failure, RunawayError
from composer.hot.tracing import Spot, Tracer
from composer.overcloud.evaluated_hiera import part_used
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value


def named(setting: Value) -> str:
    """`ComputeParameters.KernelArgs (site.yaml:4)`"""
    place = file_and_line(setting.locate(value=False))
    return f"{dotted((setting.name, *setting.inside[:1]))} ({place})"


def is_users(setting: Value) -> bool:
    return not setting.is_default and setting.value is not None and not setting.stock


def cause_of(overcloud: Overcloud, failure: Failure) -> Value | Position | None:
    """A setting; or else, for a stock template, a place in one of the user's."""
    tracer, stack = Tracer(), failure.stack
    start = Spot(stack, failure.node, failure.path)
    if failure.path[:1] == ("parameters",) and failure.node is None:
        setting = overcloud.parameter(failure.path[1])
        return setting if is_users(setting) else None
    suspects: dict[str, Value] = {}
    for use in tracer.parameters_behind(start):
        if is_users(setting := part_used(overcloud, use)):
            suspects.setdefault(use.name, setting)
    spots = () if stack.template.is_own else tracer.spots_behind(start)
    own = next((spot.position for spot, _ in spots if spot.stack.template.is_own), None)
    names = list(suspects)
    if names and (own or len(names) > 1) and stack.evaluation.root:
        try:
            names = _Search(failure).culprits(names, or_doubtful=own is None)
        except RunawayError, RecursionError:
            return own
    return suspects[names[0]] if names else own


class _Search:
    """Halves the suspects, by evaluating without some of them."""

    def __init__(self, failure: Failure) -> None:
        self._failure = failure
        self._evaluation = failure.stack.evaluation
        self._known = {each.place for each in self._evaluation.failures}

    def culprits(self, names: list[str], *, or_doubtful: bool) -> list[str]:
        """Without a doubtful one something else fails first, which may only hide the failure."""
        doubtful = []
        for name, places in self._needed([], names, self._places_without(names)):
            if places <= self._known:
                return [name]
            doubtful.append(name)
        return doubtful if or_doubtful else []

    def _needed(
        self, harmless: list[str], names: list[str], places: set[Any]
    ) -> Iterator[tuple[str, set[Any]]]:
        """`places` are those that fail without `harmless` and `names`."""
        if self._failure.place in places:
            return
        if len(names) == 1:
            yield names[0], places
            return
        first, second = names[: len(names) // 2], names[len(names) // 2 :]
        without_first = self._places_without(harmless + first)
        if self._failure.place in without_first:
            yield from self._needed(harmless + first, second, places)
        else:
            yield from self._needed(harmless, first, without_first)
            yield from self._needed(harmless, second, self._places_without(harmless + second))

    def _places_without(self, names: list[str]) -> set[Any]:
        return {each.place for each in self._evaluation.failures_without(self._failure, names)}
