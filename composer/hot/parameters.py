"""The values of a stack's parameters."""

import copy
from collections.abc import Collection, Mapping
from typing import Any

from composer.base.unknown import undecided
from composer.deployment import supplied
from composer.deployment.deployment import Deployment
from composer.deployment.layer import PARAMETERS
from composer.hot.budget import EvaluationBudget
from composer.hot.failure import MisuseError
from composer.hot.properties import parameter_value
from composer.hot.sources import as_sent
from composer.hot.template import HotTemplate
lazy from composer.hot.stack import NestedStack


class ParameterValues:
    def __init__(self, deployment: Deployment) -> None:
        def sent(values: Mapping[str, Any]) -> dict[str, Any]:
            return {name: as_sent(value) for name, value in values.items() if value is not None}

        self.defaults = sent(supplied.parameter_defaults(deployment))
        self.of_root = sent(deployment.merged[PARAMETERS].values)
        # What each parameter is unless it is passed, and why it cannot do without.
        self._settled: dict[HotTemplate, tuple[dict[str, Any], dict[str, MisuseError]]] = {}

    def without(self, names: Collection[str]) -> ParameterValues:
        """With these left to their defaults."""
        others = copy.copy(self)
        others.defaults, others.of_root = (
            {name: value for name, value in values.items() if name not in names}
            for values in (self.defaults, self.of_root)
        )
        others._settled = {}
        return others

    def of(self, stack: NestedStack) -> dict[str, Any]:
        template = stack.template
        if template not in self._settled:
            is_root = stack.owner is None and not template.is_own
            given = {**self.defaults, **self.of_root} if is_root else self.defaults
            self._settled[template] = _settle(template, given, stack.budget)
        values, faults = self._settled[template]
        for name, error in faults.items():
            if name not in stack.given:
                stack.fail(error, path=("parameters", name))
        return {**values, **stack.given}


def _settle(
    template: HotTemplate, environment: Mapping[str, Any], budget: EvaluationBudget
) -> tuple[dict[str, Any], dict[str, MisuseError]]:
    values, faults = {}, {}
    for name, (kind, default, constraints) in template.parameters.items():
        value = values[name] = environment.get(name, default)
        if not constraints and type(value) is _NEEDS_NOTHING.get(kind):
            continue
        try:
            if value is None:
                fix = "Set it under parameter_defaults."
                raise MisuseError(f"The parameter {name} has no value and no default.", fix)
            subject = name if name in environment else f"The default of {name}"
            values[name] = parameter_value(template, name, value, subject, budget)
        except MisuseError as error:
            if value is None or name in environment:
                error.kind = "interface"
            values[name], faults[name] = undecided(name), error
    return values, faults


_NEEDS_NOTHING = {"string": str, "json": dict, "boolean": bool, "number": int}
