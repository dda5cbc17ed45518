"""Which of the user's settings makes a template fail."""

from collections.abc import Sequence

from composer.base.findings import Position
from composer.base.schema import dotted
from composer.command.model import file_and_line
from composer.hot.evaluation import Evaluation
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
    if names and (own or len(names) > 1):
        try:
            names = _needed_to_fail(overcloud, failure, names)
        except RunawayError:
            return None
    return suspects[names[0]] if names else own


def _needed_to_fail(overcloud: Overcloud, failure: Failure, names: list[str]) -> list[str]:
    """Halves the suspects, by evaluating without some of them."""
    if failure.stack.evaluation.root is None:
        return names
    if _fails_without(overcloud, failure, names):
        return []
    while len(names) > 1:
        first, second = names[: len(names) // 2], names[len(names) // 2 :]
        names = second if _fails_without(overcloud, failure, first) else first
    return names


def _fails_without(overcloud: Overcloud, failure: Failure, names: Sequence[str]) -> bool:
    """Raises RunawayError once the trials have used up the first evaluation's steps."""
    trial = Evaluation(overcloud.deployment, without=names, steps=failure.stack.budget.steps)
    trial.create_overcloud()
    trial.budget.work(0)
    place = (failure.stack.template.location, failure.path)
    return any((other.stack.template.location, other.path) == place for other in trial.failures)
