"""Each parameter's value, as the templates get it."""

import contextlib
from typing import Any

from composer.deployment.data_files import DataFile
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS, PARAMETERS
from composer.deployment.values import coerced
from composer.overcloud.value import Origin, Value
from composer.templates.template import Parameter


class Parameters:
    def __init__(self, deployment: Deployment) -> None:
        self._deployment = deployment
        self._values: dict[str, Value] = {}

    def __getitem__(self, name: str) -> Value:
        """What the environments give the parameter, else its default, in its declared type."""
        if name not in self._values:
            self._values[name] = self._read(name)
        return self._values[name]

    def declarations(self, name: str) -> list[Parameter]:
        """The parameter as each template in use declares it."""
        return [each for _, each in self._deployment.stack.declarations.get(name, ())]

    def typed(self, name: str, value: Any) -> Any:
        """3 for "3", true for "yes", and a list for "a,b". What Heat refuses stays as it is."""
        kinds = {each.type for each in self.declarations(name)}
        with contextlib.suppress(ValueError):
            # Templates that disagree on the type get different values, so the written one stands.
            if value is not None and len(kinds) == 1:
                kind = kinds.pop()
                # Heat passes a list or a map on as Python prints it, which hides its parts.
                is_whole = kind == "string" and isinstance(value, (dict, list))
                return value if is_whole else coerced(kind, value)
        return value

    def _read(self, name: str) -> Value:
        deployment = self._deployment
        origins = [
            Origin(layer.source, (section, name), layer.stock, layer.generated)
            for section in (PARAMETERS, DEFAULTS)
            for step in reversed(deployment.merged[section].history.get(name, ()))
            if step.changed
            for layer in [step.setting.layer]
        ]
        unset = Origin(deployment.layers[0].source, (), True)
        if (value := deployment.value(name)) is not None:
            return Value(name, self.typed(name, value), (*origins, unset))
        defaults = (each.default for each in self.declarations(name) if each.default is not None)
        return Value(name, self.typed(name, next(defaults, None)), (unset,), is_default=True)


def definitions(data: DataFile) -> list[Value]:
    """The roles or networks of a data file. None, if it could not be read."""
    return [
        Value(e["name"], e, (Origin(data.source, (data.indexes[e["name"]],), data.stock),))
        for e in (data.entries if data.readable else ())
    ]
