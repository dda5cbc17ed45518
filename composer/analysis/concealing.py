"""Which values of an overcloud may be shown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from composer.base.schema import load_schema
from composer.base.secrets import MASK, looks_secret, screen
from composer.base.unknown import with_placeholders
from composer.deployment.layer import DEFAULTS, PARAMETERS
from composer.overcloud.overcloud import Overcloud
from composer.templates.template import Parameter
lazy from composer.base.secrets.values import Screen
lazy from composer.overcloud.evaluated import EvaluatedOvercloud

_KUBESPRAY_VARIABLES = "KubesprayVars"


class Concealer:
    """Masks the values of these overclouds, and their secret parameters wherever they recur."""

    def __init__(self, overclouds: Sequence[Overcloud], *, show_secrets: bool = False) -> None:
        self._overclouds = overclouds
        self._show_secrets = show_secrets
        self.screen = screen(() if show_secrets else self._secrets(), show=show_secrets)

    def parameter(self, name: str, value: Any) -> Any:
        """`value` itself if it holds no secret."""
        declared = self._declared(name)
        if isinstance(value, dict) and not self._show_secrets:
            if name == _KUBESPRAY_VARIABLES:
                # Hidden from Heat for the sake of variables that the spec's schema does not know.
                known = load_schema("kubernetes")["properties"]["vars"]["properties"]
                masked = self.screen.masked
                return self._map(
                    value, {k: masked(k, item, hidden=k not in known) for k, item in value.items()}
                )
            if any(name in each.role_parameter_maps for each in self._overclouds):
                return self._map(value, {k: self.parameter(str(k), x) for k, x in value.items()})
        return self.screen.masked(name, value, declared=declared)

    def shown(self, name: str, value: Any) -> Any:
        return with_placeholders(self.parameter(name, value))

    def holds_secret(self, name: str, value: Any) -> bool:
        return self.parameter(name, value) is not value

    def _map(self, value: Mapping[Any, Any], safe: Mapping[Any, Any]) -> Any:
        if not all(self.screen.is_plain_key(key, item) for key, item in value.items()):
            return MASK
        return value if all(safe[key] is value[key] for key in value) else safe

    def _declared(self, name: str) -> list[Parameter]:
        return [one for each in self._overclouds for one in each.parameters.declarations(name)]

    def _secrets(self) -> Iterable[str]:
        for overcloud in self._overclouds:
            for section in (DEFAULTS, PARAMETERS):
                for name, value in overcloud.deployment.merged[section].values.items():
                    declared = self._declared(name)
                    is_secret = any(each.hidden for each in declared) or (
                        not declared and looks_secret(name)
                    )
                    if is_secret and isinstance(value, str):
                        yield value


def screen_for(evaluated: EvaluatedOvercloud, show_secrets: bool) -> Screen:
    """It knows the secrets among the parameters, and hides them wherever they have gone."""
    if show_secrets:
        return screen(show=True)
    evaluation = evaluated.evaluation
    templates = evaluation.sources.templates
    hidden = {name for template in templates for name in template.hidden}
    given = {**evaluation.parameters.defaults, **evaluation.parameters.of_root}
    by_role = (given.get(f"{role}Parameters") for role in evaluated.roles)
    own_defaults = (
        {name: default for name, (_, default, _) in template.parameters.items()}
        for template in templates
        if template.is_own
    )
    maps = [given, *(values for values in by_role if isinstance(values, dict)), *own_defaults]
    declarations, plain = evaluation.deployment.stack.declarations, screen()

    def is_secret(name: str, value: Any) -> bool:
        declared = [parameter for _, parameter in declarations.get(name, ())]
        return name in hidden or (
            looks_secret(name) and plain.holds_secret(name, value, declared=declared)
        )

    return screen(value for each in maps for name, value in each.items() if is_secret(name, value))
