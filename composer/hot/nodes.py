"""Works out the value of a node in a stack.

A function that fails records why, and gives an undecided value. The work goes on, so that one run
finds every independent fault and none that only follows from another.
"""

from collections.abc import Callable, Sequence
from typing import Any

from composer.base.unknown import Undecided
from composer.hot.failure import MisuseError, NotDecidedError, RunawayError, decided, refuse
from composer.hot.functions import PURE_FUNCTIONS, Function
from composer.hot.syntax import DATA, LIST, MAP, WRONG, child
lazy from composer.hot.stack import NestedStack

type _Step = Callable[[NestedStack, list[Any]], Any]

# What an `if` with two arguments gives when false. It drops out of the map or list around it.
OMITTED: Any = sentinel("OMITTED")
_NOWHERE: Any = sentinel("_NOWHERE")
# These count their arguments by place or name, so one that is omitted is null.
_FIXED_ARGUMENTS = (
    "contains equals list_join repeat str_replace str_replace_strict str_replace_vstrict"
)


def resolve(stack: NestedStack, node: Any) -> Any:
    if type(node) is not list:
        return node
    value = STEPS[node[0]](stack, node)
    return None if value is OMITTED else value


def select(value: Any, path: Sequence[Any]) -> Any:
    """As get_attr follows a path: null where it leads nowhere."""
    try:
        for step in path:
            if type(value) is Undecided:
                return value
            if type(step) is Undecided:
                return step
            value = value[step]
    except LookupError, TypeError:
        return None
    return value


def _data(_stack: NestedStack, node: list[Any]) -> Any:
    return node[1]


def _map(stack: NestedStack, node: list[Any]) -> dict[Any, Any]:
    result = node[1].copy()
    for key, part in node[1].items():
        if type(part) is list:
            result[key] = value = STEPS[part[0]](stack, part)
            if value is OMITTED:
                del result[key]
    return result  # type: ignore[no-any-return]


def _list(stack: NestedStack, node: list[Any]) -> list[Any]:
    result = []
    for part in node[1]:
        value = STEPS[part[0]](stack, part) if type(part) is list else part
        if value is not OMITTED:
            result.append(value)
    return result


def _each_in_place(stack: NestedStack, node: list[Any]) -> Any:
    if node[0] == LIST:
        return [resolve(stack, part) for part in node[1]]
    if node[0] == MAP:
        return {key: resolve(stack, part) for key, part in node[1].items()}
    return resolve(stack, node)


def _filter_arguments(stack: NestedStack, node: list[Any]) -> Any:
    """With nothing to filter, Heat does not evaluate what to remove."""
    items = resolve(stack, child(node, 1))
    return [resolve(stack, child(node, 0)) if items else None, items]


def _recording(call: _Step) -> _Step:
    def step(stack: NestedStack, node: list[Any]) -> Any:
        try:
            return call(stack, node)
        except NotDecidedError as error:
            return error.value
        except MisuseError as error:
            return stack.fail(error, node)
        except RunawayError as error:
            error.place = error.place or (stack, node)
            raise

    return step


def _pure(name: str, function: Function) -> _Step:
    arguments = _each_in_place if name in _FIXED_ARGUMENTS.split() else resolve
    if name == "filter":
        arguments = _filter_arguments

    def call(stack: NestedStack, node: list[Any]) -> Any:
        argument, template, budget = arguments(stack, node[1]), stack.template, stack.budget
        if template.is_own:
            budget.spend(budget.size_of(argument))
        return function(argument, template.date, budget)

    return _recording(call)


def _get_param(stack: NestedStack, node: list[Any]) -> Any:
    name = node[1]
    if type(name) is str and name in stack.parameters:
        stack.read.add(name)
        return stack.parameters[name]
    return _get_inside_param(stack, node)


@_recording
def _get_inside_param(stack: NestedStack, node: list[Any]) -> Any:
    argument = decided(resolve(stack, node[1]))
    name, *path = argument if type(argument) is list and argument else [argument]
    if not name or not isinstance(name, str):
        refuse("The parameter in get_param", "a name", name)
    value = stack.parameter(decided(name))
    for step in path:
        value = (
            value.get(step, _NOWHERE)
            if type(value) is dict and type(step) is str
            else _inside(value, step)
        )
        if value is _NOWHERE:
            return ""
    return value


def _inside(value: Any, step: Any) -> Any:
    value, step = decided(value), decided(step)
    try:
        is_index = type(step) is str and isinstance(value, (list, str))
        return value[int(step) if is_index else step] if isinstance(step, (str, int)) else _NOWHERE
    except LookupError, TypeError, ValueError:
        return _NOWHERE


def _get_attr(stack: NestedStack, node: list[Any]) -> Any:
    name, *path = _each_in_place(stack, node[1]) if node[1][0] != DATA else node[1][1]
    resource = stack.resource(name)
    if not path or path[0] is None:
        attributes = {key: resource.attribute(key, ()) for key in resource.attribute_names()}
        stack.budget.work(len(attributes))
        return attributes
    if type(path[0]) is not str:
        refuse("The attribute in get_attr", "a name", path[0])
    return resource.attribute(path[0], path[1:])


def _get_resource(stack: NestedStack, node: list[Any]) -> Any:
    return stack.resource(resolve(stack, node[1])).reference()


def _get_file(stack: NestedStack, node: list[Any]) -> Any:
    if type(node[1]) is not str:
        message = "get_file takes a path, written out: the client sends only such files."
        raise MisuseError(message, kind="form")
    return stack.evaluation.sources.file(node[1], stack.template.location)


def _resource_facade(stack: NestedStack, node: list[Any]) -> Any:
    if stack.owner is None:
        raise MisuseError("resource_facade works only in a nested template.", kind="form")
    outer = stack.owner
    written = resolve(outer.stack, outer.definition.get(node[1]))
    return str(written or "Delete").title() if node[1] == "deletion_policy" else written or {}


def chosen_branch(stack: NestedStack, node: list[Any]) -> int:
    """The index of the argument that an `if` gives."""
    return 1 if stack.holds(resolve(stack, node[1][1][0])) else 2


def _if(stack: NestedStack, node: list[Any]) -> Any:
    arguments, index = node[1][1], chosen_branch(stack, node)
    if index == len(arguments):
        return OMITTED
    branch = arguments[index]
    return STEPS[branch[0]](stack, branch) if type(branch) is list else branch


def _yaql(stack: NestedStack, node: list[Any]) -> Any:
    argument = _each_in_place(stack, node[1])
    if type(argument["expression"]) is not str:
        refuse("The expression of yaql", "text", argument["expression"])
    expression, data = argument["expression"], argument.get("data", {})
    return stack.evaluation.yaql.evaluate(expression, data, wary=stack.template.is_own)


def _wrong(_stack: NestedStack, node: list[Any]) -> Any:
    raise MisuseError(node[2], node[3], "form")


_IN_STACK: dict[str, _Step] = {
    WRONG: _wrong,
    "and": lambda stack, node: all(map(stack.holds, resolve(stack, node[1]))),
    "get_attr": _get_attr,
    "get_file": _get_file,
    "get_resource": _get_resource,
    "if": _if,
    "not": lambda stack, node: not stack.holds(resolve(stack, node[1])),
    "or": lambda stack, node: any(map(stack.holds, resolve(stack, node[1]))),
    "resource_facade": _resource_facade,
    "yaql": _yaql,
}
STEPS: dict[str, _Step] = {
    DATA: _data,
    MAP: _map,
    LIST: _list,
    "get_param": _get_param,
    **{name: _recording(call) for name, call in _IN_STACK.items()},
    **{name: _pure(name, function) for name, function in PURE_FUNCTIONS.items()},
}
