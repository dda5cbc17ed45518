"""Follows a value back through the templates, to where it is written and what it is made from."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from composer.base.findings import Position
from composer.base.record import Record
from composer.hot.failure import MisuseError, NotDecidedError, RunawayError
from composer.hot.nodes import OMITTED, STEPS, chosen_branch, resolve, select
from composer.hot.resources.base import Resource, ValueResource
from composer.hot.resources.nested import Collection, ResourceChain, TemplateResource
from composer.hot.stack import NestedStack
from composer.hot.syntax import DATA, LIST, MAP, child, children, is_call

type _Path = tuple[Any, ...]
_MOST_SPOTS = 50_000
# How deep in yaql's data the part of its result is looked for.
_SEARCH_DEPTH = 4
# A function that failed may have been given a value of any shape.
_MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError)
_LOST = (*_MISSHAPEN, MisuseError, RunawayError, NotDecidedError)


class Spot(Record):
    """A part of the value of a node."""

    stack: NestedStack
    node: Any
    # The keys that lead to the node in its template.
    written_at: _Path
    # The keys that lead to the part, in the node's value.
    inside: _Path = ()

    @property
    def position(self) -> Position:
        return self.stack.locate(self.written_at)


class ParameterUse(Record):
    """A parameter that the environments, or else a template's default, give."""

    name: str
    # The keys that lead to the part that is used.
    inside: _Path
    # The get_param.
    spot: Spot
    # Whether it only chooses a branch.
    in_condition: bool


def output_spot(stack: NestedStack, name: str, *inside: Any) -> Spot:
    return Spot(stack, stack.template.outputs[name]["value"], ("outputs", name, "value"), inside)


def property_spot(resource: Resource, *inside: Any) -> Spot:
    place = ("resources", resource.name, "properties")
    return Spot(resource.stack, resource.definition.get("properties"), place, inside)


class Tracer:
    def __init__(self) -> None:
        self._values: dict[tuple[int, int], tuple[Any, Any]] = {}

    def key_of(self, spot: Spot) -> Spot:
        """Where the last key of the part is written, or the nearest that can be told."""
        with contextlib.suppress(*_LOST):
            while spot.inside and (nearer := self._step(spot, to_key=True)):
                spot = nearer
        return spot

    def spots_behind(self, start: Spot) -> Iterator[tuple[Spot, bool]]:
        """All that the part is made from, and whether each only chooses a branch."""
        pending, conditions, seen = [start], list[Spot](), set[Any]()
        for in_condition in (False, True):
            while pending and len(seen) < _MOST_SPOTS:
                spot = pending.pop()
                key = (id(spot.stack), spot.written_at, repr(spot.inside))
                if key not in seen:
                    seen.add(key)
                    yield spot, in_condition
                    (pending if in_condition else conditions).extend(self._conditions(spot))
                    pending += self._sources(spot)[::-1]
            pending = conditions

    def parameters_behind(self, start: Spot) -> list[ParameterUse]:
        """Those that give the value come first, then those that choose a branch."""
        uses: dict[tuple[str, str], ParameterUse] = {}
        for spot, in_condition in self.spots_behind(start):
            if is_call(spot.node) and spot.node[0] == "get_param":
                with contextlib.suppress(*_LOST):
                    name, *inside = self._parameter(spot)
                    if name in spot.stack.parameters and name not in spot.stack.given:
                        use = ParameterUse(name, tuple(inside), spot, in_condition)
                        uses.setdefault((name, repr(inside)), use)
        return list(uses.values())

    def parameters_deciding(self, gate: Spot) -> list[ParameterUse]:
        """Those that the condition of one `if` is made from."""
        return [use for spot in self._conditions(gate) for use in self.parameters_behind(spot)]

    def _sources(self, spot: Spot) -> list[Spot]:
        with contextlib.suppress(*_LOST):
            if nearer := self._step(spot):
                return [nearer]
            if is_call(spot.node) and spot.node[0] == "get_attr":
                return list(self._attribute_spots(spot))
            if is_call(spot.node) and spot.node[0] == "map_replace" and not spot.inside:
                return [spot._replace(inside=(key,)) for key in self._value(spot)]
        stack, node, written_at, _ = spot
        return [Spot(stack, part, (*written_at, step)) for step, part in children(node)]

    def _conditions(self, spot: Spot) -> Iterator[Spot]:
        stack, node, written_at, _ = spot
        if is_call(node) and node[0] == "if":
            yield Spot(stack, node[1][1][0], (*written_at, "if", 0))
            names = node[1][1][:1]
        elif is_call(node) and node[0] in ("and", "or", "not"):
            names = node[1][1] if type(node[1]) is list and not is_call(node[1]) else node[1:]
        else:
            return
        for name in names:
            if type(name) is str and name in stack.template.conditions:
                yield Spot(stack, stack.template.conditions[name], ("conditions", name))

    def _step(self, spot: Spot, *, to_key: bool = False) -> Spot | None:
        """The one spot that gives this one, if there is one."""
        stack, node, written_at, inside = spot
        if type(node) is not list:
            return None
        if node[0] in (DATA, MAP, LIST):
            if not inside:
                return None
            step = self._written_index(spot) if node[0] == LIST else inside[0]
            return Spot(stack, child(node, step), (*written_at, step), inside[1:])
        if node[0] == "if":
            index = chosen_branch(stack, node)
            return Spot(stack, node[1][1][index], (*written_at, "if", index), inside)
        if node[0] == "get_param":
            return _passed(stack, self._parameter(spot))
        if node[0] == "get_attr":
            spots = list(self._attribute_spots(spot))
            return spots[0] if len(spots) == 1 else None
        return self._into_argument(spot, to_key=to_key) if inside else None

    def _into_argument(self, spot: Spot, *, to_key: bool) -> Spot | None:
        function, (key, *rest) = spot.node[0], spot.inside
        argument = Spot(spot.stack, spot.node[1], (*spot.written_at, function))
        value = self._value(argument)
        if function == "map_merge":
            index = max(i for i, part in enumerate(value) if type(part) is dict and key in part)
            return argument._replace(inside=(index, key, *rest))
        if function == "map_replace":
            source, changes = value[0], value[1] or {}
            old = next(
                (k for k, new in (changes.get("keys") or {}).items() if new == key and k in source),
                key,
            )
            replaced = isinstance(source[old], str) and source[old] in (changes.get("values") or {})
            start = (1, "values", source[old]) if replaced and (rest or not to_key) else (0, old)
            return argument._replace(inside=(*start, *rest))
        if function not in ("yaql", "list_concat", "list_concat_unique", "filter"):
            return None
        found = _find(value, spot.inside, self._value(spot))
        return argument._replace(inside=found) if found else None

    def _attribute_spots(self, spot: Spot) -> Iterator[Spot]:
        name, *path = self._value(Spot(spot.stack, spot.node[1], ())) + list(spot.inside)
        own = len(path) - len(spot.inside)
        resource = spot.stack.resource(name)
        if not isinstance(resource, Collection) or path[0].startswith("resource."):
            yield _attribute_spot(resource, path)
            return
        members, by_name = list(resource.state().resources()), path[0] == "attributes"
        if spot.inside:
            which = path.pop(own)
            members = [resource.state().resource(which) if by_name else members[which]]
        for member in members:
            with contextlib.suppress(*_LOST):
                yield _attribute_spot(member, path[by_name:])

    def _parameter(self, spot: Spot) -> list[Any]:
        argument = self._value(Spot(spot.stack, spot.node[1], ()))
        return [*(argument if type(argument) is list else [argument]), *spot.inside]

    def _written_index(self, spot: Spot) -> int:
        """An `if` may have dropped an item before it."""
        stack, items = spot.stack, spot.node[1]
        kept = [
            index
            for index, item in enumerate(items)
            if not (is_call(item) and item[0] == "if" and STEPS["if"](stack, item) is OMITTED)
        ]
        return kept[int(spot.inside[0])]

    def _value(self, spot: Spot) -> Any:
        key = (id(spot.stack), id(spot.node))
        if key not in self._values:
            self._values[key] = resolve(spot.stack, spot.node), spot.node
        return self._values[key][0]


def _attribute_spot(resource: Resource, path: Sequence[Any]) -> Spot:
    name, *inside = path
    if isinstance(resource, TemplateResource) and name in resource.template.outputs:
        return output_spot(resource.state(), name, *inside)
    if isinstance(resource, ValueResource) or name == "config":
        return property_spot(resource, name, *inside)
    # An attribute of a port or server comes from the property of its name, if from any.
    return (
        property_spot(resource, name)
        if name in resource.state()
        else Spot(resource.stack, None, ())
    )


def _passed(stack: NestedStack, parameter: Sequence[Any]) -> Spot | None:
    """The property that gives a parameter."""
    if stack.owner is None or parameter[0] not in stack.given:
        return None
    collection = stack.owner.stack.owner
    if not isinstance(collection, Collection):
        return property_spot(stack.owner, *parameter)
    if isinstance(collection, ResourceChain):
        return property_spot(collection, "resource_properties", *parameter)
    return property_spot(collection, "resource_def", "properties", *parameter)


def _find(data: Any, inside: _Path, result: Any) -> _Path | None:
    """Where a function's data holds the part of its result: the last place with the same value."""
    wanted = select(result, inside)
    if type(inside[0]) is int:
        places = [(*p, *inside[1:]) for p, x in _parts(data, ()) if x is result[inside[0]]]
        return places[-1] if places else None
    places = [(*p, *inside) for p, x in _parts(data, ()) if type(x) is dict and inside[0] in x]
    same = [place for place in places if select(data, place) == wanted]
    return (same or places)[-1] if places else None


def _parts(value: Any, path: _Path) -> Iterator[tuple[_Path, Any]]:
    yield path, value
    if len(path) < _SEARCH_DEPTH:
        for step, part in value.items() if type(value) is dict else enumerate(value):
            if type(part) is dict or type(part) is list:
                yield from _parts(part, (*path, step))
