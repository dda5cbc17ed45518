"""A deployment's stack, worked out as Heat would create it."""

import contextlib
import copy
import functools
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from composer.base.document import KeyPath
from composer.base.progress import as_step
from composer.deployment import supplied
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.stack import ROOT
from composer.hot.budget import EvaluationBudget
from composer.hot.failure import Failure, MisuseError, NotDecidedError, RunawayError
from composer.hot.nodes import resolve
from composer.hot.parameters import ParameterValues
from composer.hot.properties import passed
from composer.hot.resources.cloud import Neutron
from composer.hot.sources import Sources
from composer.hot.stack import FAILED, NestedStack
from composer.hot.template import HotTemplate
from composer.hot.validation import rehearse, validate
from composer.hot.yaql import Yaql

# For one that is evaluated by itself, as a NIC layout is for each host.
_STEPS_PER_TEMPLATE = 10_000


class Evaluation:
    """Call `create_overcloud` for the whole stack, or `create` for single templates."""

    def __init__(self, deployment: Deployment, *, stock: bool = True) -> None:
        """Without `stock`, or with a built-in catalog, what stock templates give is undecided."""
        self.deployment = deployment = supplied.with_assumed_ports(deployment)
        self.sources = Sources(deployment, stock=stock)
        self.stack_name: str = deployment.command.stack
        self.budget = EvaluationBudget()
        self.yaql = Yaql(deployment.release.heat, self.budget)
        self._begin(ParameterValues(deployment))

    def _begin(self, parameters: ParameterValues) -> None:
        self.parameters = parameters
        self.neutron = Neutron(self)
        self.root: NestedStack | None = None
        self.outputs: dict[str, Any] = {}
        # Every stack that was made, outer ones first.
        self.stacks: list[NestedStack] = []
        self.recorded: dict[Any, Failure] = {}
        # Whether a limit ended the work early.
        self.stopped = False
        self._validated: set[HotTemplate] = set()

    @property
    def failures(self) -> list[Failure]:
        return list(self.recorded.values())

    @as_step("Evaluating the templates")
    def create_overcloud(self) -> None:
        """Fills `root` and `outputs`. Needs a tree."""
        template = self.sources.template(ROOT)
        if template is None or template.flaws:
            self.stopped = True
            if template:
                self.record_flaws(template)
            return
        self.root = root = NestedStack(self, template, {}, None)
        with self._within_limits(root):
            root.start()
            self.outputs = {name: root.output(name) for name in template.outputs}
            self._finish(root)
            # Rules go on to trace values and to look for causes, which evaluates parts again.
            self.budget.steps_allowed *= 2
        self.sources.save()

    def failures_without(self, failure: Failure, names: Collection[str]) -> list[Failure]:
        """What fails on the way to a failure, when these parameters have their defaults.

        It is for the whole stack, and draws on the same budget. Raises RunawayError.
        """
        trial = copy.copy(self)
        trial._begin(self.parameters.without({*names}))
        self.budget.resources = self.budget.repeats = 0
        with contextlib.suppress(MisuseError, NotDecidedError):
            trial._same_as(failure.stack).evaluate_entry(*failure.path[:2])
        return trial.failures

    def _same_as(self, other: NestedStack) -> NestedStack:
        """The stack that lies where one of another evaluation does."""
        if other.owner is None:
            self.root = NestedStack(self, other.template, {}, None)
            self.root.start()
            return self.root
        stack = self._same_as(other.owner.stack).resource(other.owner.name).nested()
        if stack is None:
            raise NotDecidedError(FAILED)
        return stack

    def create(self, location: Location, properties: Mapping[str, Any]) -> NestedStack | None:
        """One template, given those of `properties` that it declares. None if it is unreadable."""
        stack = self._open(location, properties)
        if stack:
            with self._within_limits(stack):
                self._finish(stack)
                return stack
        return None

    def value_at(self, location: Location, properties: Mapping[str, Any], path: KeyPath) -> Any:
        """One expression of a template, with nothing else evaluated. Look at `failures` after.

        Undecided if the template is unreadable or has no such path.
        """
        stack = self._open(location, properties)
        if stack and (node := stack.template.node_at(path)) is not None:
            with self._within_limits(stack):
                return stack.bounded(resolve(stack, node))
        return FAILED

    def _open(self, location: Location, properties: Mapping[str, Any]) -> NestedStack | None:
        readable = self.sources.stock or not location.in_tree
        template = self.sources.template(location) if readable and not self.stopped else None
        if template is None or template.flaws:
            return None
        given: dict[str, Any] = {}
        stack = NestedStack(self, template, given, None)
        self.budget.steps_allowed += _STEPS_PER_TEMPLATE
        with self._within_limits(stack):
            for name in (name for name in template.parameters if name in properties):
                try:
                    given[name] = passed(template, name, properties[name], self.budget)
                except MisuseError as error:
                    given[name] = stack.fail(error, path=("parameters", name))
            stack.start()
            return stack
        return None

    def output(self, stack: NestedStack, name: str) -> Any:
        """Of a stack from `create`, whose outputs are evaluated only on demand."""
        with self._within_limits(stack):
            return stack.output(name)
        return FAILED

    def record_flaws(self, template: HotTemplate) -> None:
        if template not in self._validated:
            self._validated.add(template)
            stack = NestedStack(self, template, {}, None)
            for path, message, fix in template.flaws:
                stack.fail(MisuseError(message, fix, "form"), path=path)

    @functools.cached_property
    def parameters_read(self) -> frozenset[str]:
        """Those whose value from the environments some template asked for."""
        return frozenset(name for s in self.stacks for name in s.read if name not in s.given)

    def _finish(self, stack: NestedStack) -> None:
        """Creates what no output needed."""
        template = stack.template
        if template.is_own or template not in self._validated:
            self._validated.add(template)
            validate(stack)
        for resource in stack.resources():
            if inner := resource.create():
                self._finish(inner)
        if template.is_own:
            rehearse(stack)

    @contextlib.contextmanager
    def _within_limits(self, stack: NestedStack) -> Iterator[None]:
        fix = ""
        try:
            yield
            return
        except RunawayError as error:
            message, fix, (stack, node) = error.message, error.fix, error.place or (stack, None)
        except RecursionError, MemoryError:
            message, node = "The template's values are too deep or too large to work out.", None
        self.stopped = True
        stack.fail(MisuseError(message, fix or "Make the template smaller.", "limit"), node)
