"""What all resources share, and those with nothing more to them."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from composer.base.unknown import Undecided, undecided, unknown
from composer.base.wording import did_you_mean, listed
from composer.deployment.heat_types import PROPERTIES
from composer.hot.failure import MisuseError, NotDecidedError, RunawayError, decided, refuse
from composer.hot.nodes import resolve, select
from composer.hot.properties import checked, converted
lazy from composer.hot.stack import NestedStack

_NEW: Any = sentinel("_NEW")
_PENDING: Any = sentinel("_PENDING")


class Resource:
    """Of a type that is not modelled: whatever it gives is undecided."""

    # Whether Heat writes the template of its nested stack, as for a group.
    writes_template = False
    # None where they are not known.
    attributes: Iterable[str] | None = None

    def __init__(
        self, stack: NestedStack, name: str, definition: Mapping[str, Any], kind: str
    ) -> None:
        self.stack = stack
        self.name = name
        self.definition = definition
        # The type that the registry leads to.
        self.kind = kind
        self._state = _NEW

    @property
    def full_name(self) -> str:
        return f"{self.stack.name} {self.name}".lstrip()

    def state(self) -> Any:
        """What creating it gave: its properties, or its nested stack. Raises NotDecidedError."""
        if self._state is _NEW:
            self._state = _PENDING
            node = self.definition.get("properties")
            try:
                self._state = self._create(self._given(node))
            except NotDecidedError as error:
                self._state = error.value
            except MisuseError as error:
                self._state = self.fail(error)
            except RunawayError as error:
                error.place = error.place or (self.stack, node)
                raise
        elif self._state is _PENDING:
            # Validation reports the circle.
            raise NotDecidedError(undecided(self.full_name))
        return decided(self._state)

    def fail(self, error: MisuseError) -> Undecided:
        """Records a failure at the property that the error names, or else at the resource."""
        path = ("resources", self.name, *(("properties", *error.inside) if error.inside else ()))
        node = self.stack.template.node_at(path) or self.definition.get("properties")
        return self.stack.fail(error, node, path)

    def create(self) -> NestedStack | None:
        """Evaluates all that Heat does, and gives the nested stack if there is one."""
        if self._state is _NEW:
            with contextlib.suppress(NotDecidedError):
                self.state()
        for key in ("metadata", "update_policy", "external_id"):
            if key in self.definition:
                resolve(self.stack, self.definition[key])
        return self.nested()

    def nested(self) -> NestedStack | None:
        return None

    def reference(self) -> Any:
        return unknown(f"id of {self.full_name}")

    def attribute_names(self) -> Iterable[str]:
        return decided(self.attributes or undecided(f"attributes of {self.full_name}"))  # type: ignore[no-any-return]

    def attribute(self, name: str, path: Sequence[Any]) -> Any:
        self.check_attribute(name)
        return select(self._attribute(name, self.state()), path)

    def check_attribute(self, name: str) -> None:
        known = self.attributes
        if known is not None and name not in known and name != "show":
            fix = did_you_mean(name, known, f"It has {listed(known) or 'none'}.")
            raise MisuseError(f"{self.name} has no attribute {name}.", fix, "reference")

    def _given(self, node: Any) -> Mapping[str, Any]:
        given = self.stack.bounded(resolve(self.stack, node))
        if given is not None and type(given) is not dict:
            refuse(f"The properties of {self.name}", "a map", given)
        return given or {}

    def _create(self, given: Mapping[str, Any]) -> Any:
        schema = PROPERTIES.get(self.kind)
        return given if schema is None else checked(schema, given, self.name)

    def _attribute(self, name: str, _properties: Mapping[str, Any]) -> Any:
        return undecided(f"{name} of {self.full_name}")


class Unreadable(Resource):
    """Its template is missing or broken."""

    def _given(self, _node: Any) -> Mapping[str, Any]:
        raise NotDecidedError(undecided(self.full_name))

    def reference(self) -> Any:
        return Undecided(super().reference())


class Nothing(Resource):
    """OS::Heat::None, whose properties Heat never evaluates."""

    def _given(self, _node: Any) -> Mapping[str, Any]:
        return {}

    def attribute_names(self) -> Iterable[str]:
        return ()

    def attribute(self, _name: str, _path: Sequence[Any]) -> Any:
        return None


class ValueResource(Resource):
    attributes = ("value",)

    def _create(self, given: Mapping[str, Any]) -> Any:
        properties = super()._create(given)
        kind = decided(properties.get("type")) or "any"
        return {"value": converted(kind, properties["value"], f"The value of {self.name}")}

    def _attribute(self, name: str, properties: Mapping[str, Any]) -> Any:
        return properties.get(name)


class RandomString(Resource):
    attributes = ("value",)

    def reference(self) -> Any:
        return unknown(f"random {self.full_name}")

    def _attribute(self, _name: str, _properties: Mapping[str, Any]) -> Any:
        return self.reference()


class SoftwareConfig(Resource):
    attributes = ("config",)

    def _attribute(self, name: str, properties: Mapping[str, Any]) -> Any:
        if name == "config" and "config" in PROPERTIES[self.kind]:
            return properties.get(name)
        return unknown(f"{name} of {self.full_name}")


class SoftwareDeployment(Resource):
    """Its attributes are what a script on the node will report."""

    def _attribute(self, name: str, _properties: Mapping[str, Any]) -> Any:
        return unknown(f"{name} of {self.full_name}")
