"""What Heat refuses in a stack without evaluating it: even in an output that nothing reads."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any
lazy import graphlib

from composer.base.unknown import Undecided
from composer.base.wording import listed
from composer.hot.failure import MisuseError, NotDecidedError
from composer.hot.functions import make_url
from composer.hot.nodes import chosen_branch, resolve
from composer.hot.resources.base import Nothing, Resource
from composer.hot.stack import FAILED, NestedStack
from composer.hot.syntax import DATA, LIST, MAP, WRONG, calls_in, child
from composer.templates.names import NONE

_CHECKED = frozenset({WRONG, "get_attr", "get_resource", "make_url", "yaql"})
_DELETION_POLICIES = ("delete", "retain", "snapshot")


def validate(stack: NestedStack) -> None:
    template = stack.template
    needs = {
        resource.name: dict.fromkeys(_declared(stack, resource.name))
        for resource in stack.resources()
    }
    for path, top in template.parts():
        with contextlib.suppress(NotDecidedError):
            if path[0] == "conditions" or _is_enabled(stack, path):
                for call in _calls(stack, top):
                    # In an output, Heat notices a wrong get_resource only on reading it.
                    is_passed_over = call[0] == "get_resource" and path[0] == "outputs"
                    name = None if is_passed_over else _check(stack, call)
                    if name and path[0] == "resources":
                        needs[path[1]][name] = None
    if cycle := _cycle(needs):
        through = f", through {listed(cycle[1:])}" if cycle[1:] else ""
        message = f"The resource {cycle[0]} depends on itself{through}."
        error = MisuseError(message, "Remove a depends_on, get_attr or get_resource.", "form")
        stack.fail(error, path=("resources", cycle[0]))


def rehearse(stack: NestedStack) -> None:
    """Before it creates anything, Heat evaluates all properties with each get_attr giving null."""
    rehearsal = _Rehearsal(stack)
    for resource in stack.resources():
        node = resource.definition.get("properties")
        if resource.kind != NONE and any(call[0] == "get_attr" for _, call in calls_in(node)):
            resolve(rehearsal, node)


class _Rehearsal(NestedStack):
    def __init__(self, real: NestedStack) -> None:
        self.__dict__.update(real.__dict__)
        self._real = real

    def resource(self, name: Any) -> Resource:
        return Nothing(self, name, {}, NONE)

    def fail(
        self, error: MisuseError, node: Any = None, path: tuple[Any, ...] | None = None
    ) -> Undecided:
        known = any(failure.node is node for failure in self.evaluation.failures)
        if known or error.kind != "value":
            return FAILED
        message = f"{error.message} Heat first tries it with null for each get_attr."
        fix = "Make it take null, with coalesce() in yaql, or move it to an output."
        return self._real.fail(MisuseError(message, fix, "form"), node, path)


def _is_enabled(stack: NestedStack, path: tuple[str, ...]) -> bool:
    section = stack.template.resources if path[0] == "resources" else stack.template.outputs
    return stack.is_enabled(section[path[1]], (path[0], path[1]))


def _declared(stack: NestedStack, name: str) -> Iterator[str]:
    """Heat passes over a resource whose condition is false."""
    definition = stack.template.resources[name]
    policy = resolve(stack, definition.get("deletion_policy"))
    if type(policy) is str and policy.lower() not in _DELETION_POLICIES:
        error = MisuseError("deletion_policy must be delete, retain or snapshot.")
        stack.fail(error, definition["deletion_policy"], ("resources", name, "deletion_policy"))
    written = definition.get("depends_on", ())
    for other in [written] if isinstance(written, str) else written:
        if isinstance(other, str) and other in stack.template.resources:
            yield other
            continue
        try:
            stack.resource(other)
        except MisuseError as error:
            stack.fail(error, path=("resources", name, "depends_on"))


def _calls(stack: NestedStack, node: Any) -> Iterator[list[Any]]:
    """Heat reads only the branch that an `if` chooses."""
    pending = [node] if type(node) is list else []
    while pending:
        node = pending.pop()
        tag = node[0]
        if tag in _CHECKED:
            yield node
        if tag in (DATA, WRONG):
            continue
        if tag != "if":
            parts = node[1].values() if tag == MAP else node[1] if tag == LIST else node[1:]
            pending += [part for part in parts if type(part) is list]
            continue
        try:
            index = chosen_branch(stack, node)
            pending += [part for part in node[1][1][index : index + 1] if type(part) is list]
        except MisuseError as error:
            stack.fail(error, node)
        except NotDecidedError:
            continue


def _check(stack: NestedStack, call: list[Any]) -> str | None:
    """The name of the resource that the call refers to, if it does."""
    try:
        if call[0] == WRONG:
            resolve(stack, call)
        elif call[0] == "make_url":
            parts = {name: child(call[1], name) for name in call[1][1]}
            written = {name: resolve(stack, x) for name, x in parts.items() if _is_written_out(x)}
            make_url(written, stack.template.date, stack.budget)
        elif call[0] == "yaql":
            if type(expression := child(call[1], "expression")) is str:
                stack.evaluation.yaql.check(expression)
        elif call[0] == "get_resource":
            return stack.resource(resolve(stack, call[1])).name
        else:
            resource = stack.resource(resolve(stack, child(call[1], 0)))
            if len(call[1][1]) > 1 and type(name := child(call[1], 1)) is str:
                resource.check_attribute(name)
            return resource.name
    except MisuseError as error:
        stack.fail(error, call)
    except NotDecidedError:
        pass
    return None


def _is_written_out(node: Any) -> bool:
    """A colon in the scheme shows only when the URL is made."""
    return node[0] == DATA if type(node) is list else ":" not in str(node)


def _cycle(needs: Mapping[str, Mapping[str, None]]) -> list[str] | None:
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as error:
        return list(reversed(error.args[1]))[:-1]
    return None
