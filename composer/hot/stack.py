"""One stack: a template with its parameters. Each of its parts is worked out once, on demand."""

from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.findings import Position
from composer.base.unknown import Undecided, undecided, unknown
from composer.base.wording import did_you_mean
from composer.hot.budget import STEPS_PER_STACK
from composer.hot.failure import Failure, MisuseError, NotDecidedError, decided, refuse
from composer.hot.nodes import resolve
from composer.hot.template import HotTemplate
lazy from composer.hot.evaluation import Evaluation
lazy from composer.hot.resources.base import Resource
lazy from composer.hot.resources.types import make_resource

FAILED = undecided("failed")
_PENDING: Any = sentinel("_PENDING")
_STEPS_TO_START = 50


class NestedStack:
    def __init__(
        self,
        evaluation: Evaluation,
        template: HotTemplate,
        given: Mapping[str, Any],
        owner: Resource | None,
    ) -> None:
        """`given` holds the parameters that `owner`, the resource outside, passes to it."""
        self.evaluation = evaluation
        self.budget = evaluation.budget
        self.template = template
        self.given = given
        self.owner = owner
        self.depth: int = owner.stack.depth + 1 if owner else 0
        # The names of the parameters that were asked for.
        self.read: set[str] = set()
        # Whether the user's templates decide that it is made, and how often.
        self.is_users: bool = template.is_own or bool(owner and owner.stack.is_users)
        self.parameters: Mapping[str, Any] = {}
        self._conditions: dict[str, Any] = {}
        self._resources: dict[str, Resource] = {}
        self._outputs: dict[str, Any] = {}
        evaluation.stacks.append(self)

    def start(self) -> None:
        """Settles the parameters. Unlike making the stack, this can pass a limit."""
        if self.is_users:
            self.budget.work(_STEPS_TO_START + self._weight)
        else:
            self.budget.steps_allowed += STEPS_PER_STACK
        self.parameters = self.evaluation.parameters.of(self)

    @property
    def _weight(self) -> int:
        """No part is evaluated more than a few times, so the size stands for all plain work."""
        template = self.template
        sections = (template.parameters, template.conditions, template.resources, template.outputs)
        return sum(map(self.budget.items_in, sections))

    @property
    def name(self) -> str:
        """For people: the resources that lead here."""
        return self.owner.full_name if self.owner else ""

    @property
    def is_written_by_heat(self) -> bool:
        """Whether it holds the members of a group or chain."""
        return self.owner is not None and self.owner.writes_template

    def parameter(self, name: str) -> Any:
        if name in self.parameters:
            self.read.add(name)
            return self.parameters[name]
        if name == "OS::stack_name" and self.owner is None:
            return self.evaluation.stack_name
        if name in ("OS::stack_name", "OS::stack_id"):
            return unknown(f"{name[4:].replace('_', ' ')} of {self.name or 'the overcloud'}")
        if name == "OS::project_id":
            return unknown("project id")
        raise _undefined("parameter", name, self.parameters)

    def holds(self, condition: Any) -> bool:
        """`condition` is a name, or what a condition's function gave."""
        if condition is True or condition is False or condition is None:
            return condition is not False
        if type(condition) is not str:
            refuse("A condition", "true, false or the name of a condition", condition)
        result = self._conditions.get(condition)
        if result is None:
            result = self._conditions[condition] = self._evaluate_condition(condition)
        elif result is _PENDING:
            raise MisuseError(f"The condition {condition} depends on itself.", kind="form")
        return result if type(result) is bool else bool(decided(result))

    def is_enabled(self, entry: Mapping[str, Any], path: tuple[str, str]) -> bool:
        """Whether a resource's or an output's condition holds. Raises NotDecidedError."""
        if "condition" not in entry:
            return True
        try:
            return self.holds(resolve(self, entry["condition"]))
        except MisuseError as error:
            raise NotDecidedError(self.fail(error, path=(*path, "condition"))) from None

    def resource(self, name: Any) -> Resource:
        if type(name) is not str:
            refuse("A resource", "given by its name", name)
        found = self._resources.get(name)
        if found is None:
            definition = self.template.resources.get(name)
            if definition is None:
                raise _undefined("resource", name, self.template.resources)
            if not self.is_enabled(definition, ("resources", name)):
                message = f"There is no resource {name} here, as its condition is false."
                raise MisuseError(message, "Put this under the same condition.", "reference")
            found = self._resources[name] = make_resource(self, name, definition)
        return found

    def resources(self) -> Iterator[Resource]:
        """Those that are sure to be created."""
        for name, definition in self.template.resources.items():
            try:
                if self.is_enabled(definition, ("resources", name)):
                    yield self.resource(name)
            except NotDecidedError:
                continue

    def output(self, name: str) -> Any:
        if name not in self._outputs:
            entry = self.template.outputs[name]
            try:
                enabled = self.is_enabled(entry, ("outputs", name))
                value = resolve(self, entry["value"]) if enabled else None
            except NotDecidedError as error:
                value = error.value
            self._outputs[name] = self.bounded(value)
        return self._outputs[name]

    def evaluate_entry(self, section: str = "", name: str = "") -> None:
        """Raises MisuseError if there is none such, or NotDecidedError."""
        if section == "resources":
            self.resource(name).create()
        elif section == "conditions":
            self.holds(name)
        elif section == "outputs" and name in self.template.outputs:
            self.output(name)

    def bounded(self, value: Any) -> Any:
        """A value that holds another twice costs nothing to make, and much to write out."""
        if self.template.is_own:
            self.budget.spend(self.budget.size_of(value))
        return value

    def fail(
        self, error: MisuseError, node: Any = None, path: tuple[Any, ...] | None = None
    ) -> Undecided:
        """Records a failure at a node or a path, and gives what stands for the value."""
        if self.is_users and error.kind != "limit":
            # Looking for the place, and for the name that was meant.
            self.budget.work(_STEPS_TO_START + self._weight / 4)
        key = (self.template, id(node), path, error.message)
        if key not in self.evaluation.recorded:
            path = self.template.path_to(node) if path is None else path
            failure = Failure(error.kind, self, path, node, error.message, error.fix, error.name)
            self.evaluation.recorded[key] = failure
        return FAILED

    def locate(self, path: tuple[Any, ...], *, value: bool = False) -> Position:
        """In a stack that Heat writes for a group, the place of the group."""
        if self.owner and self.is_written_by_heat:
            return self.owner.stack.locate(("resources", self.owner.name))
        return self.evaluation.sources.document(self.template.location).locate(path, value=value)

    def _evaluate_condition(self, name: str) -> Any:
        if name not in self.template.conditions:
            raise _undefined("condition", name, self.template.conditions)
        self._conditions[name] = _PENDING
        node = self.template.conditions[name]
        result = resolve(self, node)
        try:
            if type(result) is not bool:
                refuse(f"The condition {name}", "true or false", result)
        except MisuseError as error:
            return self.fail(error, node, ("conditions", name))
        except NotDecidedError:
            pass
        return result


def _undefined(what: str, name: str, known: Mapping[str, Any]) -> MisuseError:
    fix = did_you_mean(name, known, f"Add it under {what}s.")
    return MisuseError(f"The template has no {what} {name}.", fix, "reference", name)
