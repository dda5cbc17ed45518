"""Resources that are stacks: nested templates, groups and chains."""

import functools
import itertools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from composer.base.wording import did_you_mean
from composer.deployment.usage import file_name
from composer.hot import versions
from composer.hot.failure import MisuseError, NotDecidedError, decided, refuse
from composer.hot.nodes import select
from composer.hot.properties import passed
from composer.hot.resources.base import Resource
from composer.hot.stack import NestedStack
from composer.hot.syntax import DATA, Syntax
from composer.hot.template import HotTemplate


class StackResource(Resource):
    def nested(self) -> NestedStack | None:
        try:
            return self.state()  # type: ignore[no-any-return]
        except NotDecidedError:
            return None

    def _nest(self, template: HotTemplate, given: Mapping[str, Any]) -> NestedStack:
        evaluation = self.stack.evaluation
        limit = evaluation.deployment.release.heat.nesting_limit
        if self.stack.depth >= limit:
            message = f"Stacks are nested more than {limit} deep here, which Heat refuses."
            raise MisuseError(message, "Nest fewer templates, and none in itself.", "form")
        evaluation.budget.add_resources(len(template.resources))
        stack = NestedStack(evaluation, template, given, self)
        stack.start()
        return stack

    def _member_attribute(self, key: str, path: Sequence[Any]) -> Any:
        """`resource.NAME` or `resource.NAME.ATTRIBUTE`."""
        name, *rest = key.split(".", 2)[1:] + list(path)
        if name not in self.state().template.resources:
            raise MisuseError(f"{self.name} has no member {name}.", kind="reference")
        member = self.state().resource(name)
        return member.attribute(str(rest[0]), rest[1:]) if rest else member.reference()


class TemplateResource(StackResource):
    def __init__(
        self, stack: NestedStack, name: str, definition: Mapping[str, Any], template: HotTemplate
    ) -> None:
        super().__init__(stack, name, definition, template.location.path)
        self.template = template

    def reference(self) -> Any:
        if "OS::stack_id" in self.template.outputs:
            return self.state().output("OS::stack_id")
        return super().reference()

    def attribute_names(self) -> Iterable[str]:
        return self.template.outputs

    def attribute(self, name: str, path: Sequence[Any]) -> Any:
        if name in self.template.outputs:
            return select(self.state().output(name), path)
        if name.startswith("resource."):
            return self._member_attribute(name, path)
        message = f"{file_name(self.template.location)} has no output {name}."
        fix = did_you_mean(name, self.template.outputs, "Add it there.")
        raise MisuseError(message, fix, "reference" if self.stack.template.is_own else "interface")

    def _create(self, given: Mapping[str, Any]) -> NestedStack:
        template, parameters = self.template, {}
        for name, value in given.items():
            if name not in template.parameters:
                message = f"{file_name(template.location)} has no parameter {name}."
                fix = did_you_mean(str(name), template.parameters, "Declare it there.")
                raise MisuseError(message, fix, "interface")
            try:
                parameters[name] = passed(template, name, value, self.stack.budget)
            except MisuseError as error:
                error.inside = (name,)
                parameters[name] = self.fail(error)
        return self._nest(template, parameters)


class Collection(StackResource):
    """Heat writes a template with one resource for each member."""

    writes_template = True

    def attribute(self, name: str, path: Sequence[Any]) -> Any:
        if name.startswith("resource."):
            return self._member_attribute(name, path)
        key = repr((name, path))
        if key not in self._gathered:
            self._gathered[key] = self._gather(name, path)
        return self._gathered[key]

    @functools.cached_property
    def _gathered(self) -> dict[str, Any]:
        return {}

    @functools.cached_property
    def _members(self) -> dict[str, Resource]:
        return {member.name: member for member in self.state().resources()}

    def _gather(self, name: str, path: Sequence[Any]) -> Any:
        members = self._members
        self.stack.budget.work(2 * len(members))
        if name == "refs":
            return select([_or_undecided(m.reference) for m in members.values()], path)
        if name == "refs_map":
            return {key: _or_undecided(member.reference) for key, member in members.items()}
        if name == "attributes" and not path:
            raise MisuseError("The attribute `attributes` needs a name after it.", kind="form")
        inner, *rest = path if name == "attributes" else (name, *path)
        values = [_or_undecided(m.attribute, str(inner), rest) for m in members.values()]
        return dict(zip(members, values)) if name == "attributes" else values

    def _nest_members(self, members: Mapping[str, Any], date: str) -> NestedStack:
        outer = self.stack.template
        stored = {"date": date, "resources": members}
        return self._nest(HotTemplate(outer.location, stored, is_own=outer.is_own), {})


def _or_undecided(ask: Any, *arguments: Any) -> Any:
    try:
        return ask(*arguments)
    except NotDecidedError as error:
        return error.value


class ResourceChain(Collection):
    def _create(self, given: Mapping[str, Any]) -> NestedStack:
        properties = super()._create(given)
        # Heat reads the values again, so a map that looks like a function is taken for one.
        shared = Syntax(versions.REPEAT).node(decided(properties.get("resource_properties")))
        members = {}
        for index, kind in enumerate(decided(properties["resources"]) or ()):
            if type(kind) is not str:
                refuse(f"Each of the resources of {self.name}", "a type", kind)
            members[str(index)] = {"type": kind, "properties": shared}
        stack = self._nest_members(members, versions.REPEAT)
        made = (each.template for each in stack.resources() if isinstance(each, TemplateResource))
        for location, count in Counter(each.location for each in made if not each.is_own).items():
            self.stack.budget.add_copies(file_name(location), count)
        return stack


class ResourceGroup(Collection):
    removed: Sequence[str] = ()

    def attribute(self, name: str, path: Sequence[Any]) -> Any:
        if name != "removed_rsrc_list":
            return super().attribute(name, path)
        self.state()
        return list(self.removed)

    def _create(self, given: Mapping[str, Any]) -> NestedStack:
        properties = {k: decided(v) for k, v in super()._create(given).items() if v is not None}
        count, word = properties.get("count", 1), properties.get("index_var", "%index%")
        if len(word) < 3:
            raise MisuseError(f"{self.name}.index_var must be at least 3 characters long.")
        policies = [decided(policy) or {} for policy in properties.get("removal_policies", ())]
        removed = {str(name) for p in policies for name in decided(p.get("resource_list")) or ()}
        self.removed = sorted(removed)
        self.stack.budget.add_resources(count * _MEMBER_WEIGHT)
        names = (name for name in map(str, itertools.count()) if name not in removed)
        member = _Member(properties.get("resource_def", {}), word)
        if self.stack.template.is_own:
            self.stack.budget.spend(count * self.stack.budget.size_of(member.copied))
        members = {name: member.definition(name) for name in itertools.islice(names, count)}
        return self._nest_members(members, versions.REPEAT)


# A member costs far more than one resource, so a count that is too high is refused at once.
_MEMBER_WEIGHT = 20


class _Member:
    def __init__(self, written: Mapping[str, Any], index_word: str) -> None:
        self._kind = decided(written.get("type")) or ""
        given = decided(written.get("properties")) or {}
        self._properties = {name: value for name, value in given.items() if value is not None}
        self._word = index_word
        self._indexed = [name for name, x in self._properties.items() if index_word in repr(x)]
        self._syntax = Syntax(versions.REPEAT)
        self._calls_functions = self._syntax.node(self._properties)[0] != DATA

    @property
    def copied(self) -> list[Any]:
        """The properties that each member gets anew."""
        names = self._properties if self._calls_functions else self._indexed
        return [self._properties[name] for name in names]

    def definition(self, index: str) -> dict[str, Any]:
        own = {name: self._numbered(self._properties[name], index) for name in self._indexed}
        properties = {**self._properties, **own}
        node = self._syntax.node(properties) if self._calls_functions else [DATA, properties]
        return {"type": self._kind, "properties": node}

    def _numbered(self, value: Any, index: str) -> Any:
        if type(value) is dict:
            return {key: self._numbered(item, index) for key, item in value.items()}
        if type(value) is list:
            return [self._numbered(item, index) for item in value]
        return value.replace(self._word, index) if type(value) is str else value
