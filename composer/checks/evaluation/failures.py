"""What fails when Heat evaluates the templates."""

from collections.abc import Iterator
from typing import Any

from composer.base.files import ReadingRule
from composer.base.findings import Position
from composer.base.rule import Rule
from composer.checks.blame import at_key
from composer.checks.evaluation.causes import cause_of, named
from composer.checks.evaluation.functions import TEMPLATE_VALUE, UNDEFINED_REFERENCE
from composer.checks.evaluation.templates import TEMPLATE_SHAPE
from composer.checks.rule import Problem, checks
from composer.command.model import file_and_line
from composer.deployment.heat_types import PROPERTIES
from composer.hot.failure import Failure, MisuseError
from composer.hot.properties import checked_value
from composer.overcloud.evaluated_templates import evaluates_stock
from composer.overcloud.overcloud import Overcloud

# Finding a cause may take several more evaluations.
_MOST_EXPLAINED = 5
_GROUP = "OS::Heat::ResourceGroup"

CREATION_FAILS = Rule(
    "creation-fails",
    "error",
    """A stock template fails on what it is given, so Heat stops while it creates the stack, or an
    output that the deploy reads is an error. The finding stands at the template's line and names
    the setting that causes it. Without a tree, or with --quick, only <Role>RemovalPolicies are
    judged.""",
    """
      $ compose-env check --templates 11.6.0 -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ComputeRemovalPolicies: [{resource_list: 1}]
    +   ComputeRemovalPolicies: [{resource_list: [1]}]
    """,
)
EVALUATION_LIMIT = ReadingRule(
    "evaluation-limit",
    "error",
    """A template makes values or resources without end, or a yaql expression does not finish.
    Evaluation stops there, so nothing after it is examined.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
        OS::TripleO::NodeUserData: firstboot.yaml
      # firstboot.yaml
      heat_template_version: queens
      resources:
        parts:
          type: OS::Heat::ResourceGroup
          properties:
    -       count: 3000000
    +       count: 3
            resource_def: {type: OS::Heat::CloudConfig}
    """,
)


@checks(TEMPLATE_VALUE, even_in_stock=True)
def failing_own_templates(overcloud: Overcloud) -> Iterator[Problem]:
    return _problems(overcloud, TEMPLATE_VALUE)


@checks(UNDEFINED_REFERENCE, even_in_stock=True)
def failing_references(overcloud: Overcloud) -> Iterator[Problem]:
    return _problems(overcloud, UNDEFINED_REFERENCE)


@checks(TEMPLATE_SHAPE, even_in_stock=True)
def malformed_stock_templates(overcloud: Overcloud) -> Iterator[Problem]:
    """One that no default deployment uses may never have met Heat."""
    return _problems(overcloud, TEMPLATE_SHAPE)


@checks(CREATION_FAILS, even_in_stock=True)
def failing_stock_templates(overcloud: Overcloud) -> Iterator[Problem]:
    return _problems(overcloud, CREATION_FAILS)


@checks(CREATION_FAILS, even_in_stock=True, last_resort=True)
def misfits(overcloud: Overcloud) -> Iterator[Problem]:
    """Other rules find these too, without a tree, and at the user's own line."""
    failures = (x.failure for x in overcloud.evaluation_failures if x.failure.kind == "interface")
    return (problem_of(overcloud, failure, explain=False) for failure in failures)


@checks(CREATION_FAILS)
def refused_removal_policies(overcloud: Overcloud) -> Iterator[Problem]:
    """They go to Heat's own ResourceGroup as they are, so no tree is needed to judge them."""
    for role in () if evaluates_stock(overcloud) else overcloud.roles:
        policies = overcloud.parameter(f"{role.name}RemovalPolicies").if_set
        if policies.value:
            try:
                checked_value(PROPERTIES[_GROUP]["removal_policies"], policies.value, policies.name)
            except MisuseError as error:
                yield at_key(policies, error.message, error.fix or "Correct it.")


@checks(EVALUATION_LIMIT, even_in_stock=True)
def runaway_templates(overcloud: Overcloud) -> Iterator[Problem]:
    return _problems(overcloud, EVALUATION_LIMIT)


def rule_of(failure: Failure) -> Rule:
    template = failure.stack.template
    if failure.kind == "limit":
        return EVALUATION_LIMIT
    if template.flaws:
        return TEMPLATE_SHAPE
    if failure.kind == "interface" or not template.is_own:
        return CREATION_FAILS
    return UNDEFINED_REFERENCE if failure.kind == "reference" else TEMPLATE_VALUE


def problem_of(overcloud: Overcloud, failure: Failure, *, explain: bool = True) -> Problem:
    position = failure.stack.locate(failure.path, value=failure.kind == "reference")
    entry = failure.path[-1:] if failure.stack.template.flaws else failure.path[1:2]
    key = failure.name or str(entry[0] if entry else "resources")
    message, fix = failure.message, failure.fix
    traceable = failure.kind == "value" or failure.path[:1] == ("parameters",)
    cause = cause_of(overcloud, failure) if traceable and (explain or not failure.node) else None
    if isinstance(cause, Position):
        message, fix = (
            f"{message} Its data comes in part from {file_and_line(cause)}.",
            "Correct it there.",
        )
    elif cause:
        message, key = f"{message} It comes from {named(cause)}.", cause.name
        fix = fix or f"Correct {cause.name}."
    return Problem(position, key, message, fix or "Correct it, or what it is given.")


def _is_refused_default(failure: Failure) -> bool:
    if failure.path[:1] != ("parameters",):
        return False
    return failure.stack.template.declared(failure.path[1]).is_tested_early


def _problems(overcloud: Overcloud, rule: Rule) -> Iterator[Problem]:
    said: set[Any] = set()
    explained = 0
    for failure, certain in overcloud.evaluation_failures:
        template = failure.stack.template
        is_said_elsewhere = failure.kind == "interface" or (
            template.is_own and (template.flaws or _is_refused_default(failure))
        )
        # One name may be missed many times, and each role has its copy of some templates.
        where = template.location if template.is_own else failure.message
        same = (where, failure.name or failure.path)
        if rule_of(failure) is not rule or is_said_elsewhere or same in said:
            continue
        explained += 1
        problem = problem_of(overcloud, failure, explain=explained <= _MOST_EXPLAINED)
        # One setting may break a stock template in many places.
        if template.is_own or problem.message not in said:
            sure = certain or rule is EVALUATION_LIMIT
            yield problem if sure else problem._replace(severity="warning")
        said |= {same, problem.message}
