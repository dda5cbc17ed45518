"""The user's own templates, evaluated one by one where the whole stack does not reach them."""

from collections.abc import Iterator, Mapping

from composer.base.record import Record
from composer.base.resources import shipped
from composer.base.unknown import undecided
from composer.deployment.files import Location
from composer.deployment.usage import DORMANT
lazy from composer.hot.evaluation import Evaluation
lazy from composer.hot.failure import Failure
lazy from composer.overcloud.overcloud import Overcloud
lazy from composer.templates.template import Template

# The outputs that stock templates are sure to read, if a template has them.
_READ_OUTPUTS = ("role_data", "OS::stack_id")
# A field's type is evaluated at once, and an alias spares quick runs the import.
type _Failure = Failure


class JudgedFailure(Record):
    failure: _Failure
    # Whether this deploy will come to it.
    certain: bool


def evaluates_stock(overcloud: Overcloud) -> bool:
    """With a file unread, stock templates would fail for want of what it may hold."""
    deployment = overcloud.deployment
    return deployment.catalog.has_text and not overcloud.quick and deployment.usage.whole


def own_templates(overcloud: Overcloud) -> Mapping[Location, Template]:
    """A quick check trusts those that ship with compose-env, as it does the tree's."""
    templates = overcloud.deployment.usage.user_templates
    if not overcloud.quick:
        return templates
    ours = shipped("environments", "")
    return {at: template for at, template in templates.items() if not at.path.startswith(ours)}


def failures_of(overcloud: Overcloud) -> list[JudgedFailure]:
    failures, reached = [], set()
    if whole := evaluates_stock(overcloud):
        evaluation = overcloud.evaluated.evaluation
        failures = [JudgedFailure(failure, True) for failure in evaluation.failures]
        reached = {stack.template.location for stack in evaluation.stacks}
        if evaluation.stopped:
            return failures
    if own_templates(overcloud):
        failures += _one_by_one(overcloud, reached, may_be_used=not whole)
    return failures


def _one_by_one(
    overcloud: Overcloud, reached: set[Location], *, may_be_used: bool
) -> Iterator[JudgedFailure]:
    """What a stock template passes to one of them is undecided."""
    usage, own = overcloud.deployment.usage, own_templates(overcloud)
    evaluation, reported = Evaluation(overcloud.deployment, stock=False), 0

    def news(certain: bool) -> Iterator[JudgedFailure]:
        nonlocal reported
        failures, reported = evaluation.failures[reported:], len(evaluation.recorded)
        for failure in (failure for failure in failures if failure.kind != "interface"):
            # An unread file may set the parameter that fails.
            yield JudgedFailure(failure, certain and (usage.whole or failure.kind != "value"))

    outer_first = [at for at in (*usage.uses, *own) if at in own]
    for location in dict.fromkeys(outer_first):
        if location in reached:
            continue
        uses = [use for use in usage.uses.get(location, ()) if not use.parent or use.parent.in_tree]
        passed = uses[0].properties if uses else own[location].parameters
        before = len(evaluation.stacks)
        stack = evaluation.create(location, {name: undecided(name) for name in passed})
        used = may_be_used and bool(uses) and uses[0].certainty < DORMANT
        yield from news(used)
        for name in stack.template.outputs if stack else ():
            evaluation.output(stack, name)  # type: ignore[arg-type]
            yield from news(used and name in _READ_OUTPUTS)
        reached |= {each.template.location for each in evaluation.stacks[before:]}
