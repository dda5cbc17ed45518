"""Kubespray's variables as the spec sets them, over that version's defaults."""

from collections.abc import Mapping
from typing import Any

from composer.base.nested import map_leaves
from composer.base.rule import Rule
from composer.base.scalars import as_integer
from composer.cluster.faults import Faults
from composer.cluster.kubernetes.versions import SECTION, KubesprayVersion

# Keys of the section that stand for a variable.
_KEYS = {
    "network_plugin": "kube_network_plugin",
    "loadbalancer_apiserver_localhost": "loadbalancer_apiserver_localhost",
    "loadbalancer_apiserver": "loadbalancer_apiserver",
}

KUBESPRAY_VARIABLE = Rule(
    "kubespray-variable",
    "error",
    "A Kubespray variable is misspelt, is set twice, belongs to another version, or has a value "
    "that Kubespray refuses or misreads.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      kubernetes:
    -   vars: {kube_verison: 1.34.3}
    +   vars: {kube_version: 1.34.3}
    """,
)


class KubesprayVariables:
    def __init__(self, version: KubesprayVersion) -> None:
        self.version = version
        # What Kubespray is to be given.
        self.given: dict[str, Any] = {}
        self._paths: dict[str, tuple[str, ...]] = {}

    def __getitem__(self, name: str) -> Any:
        """The value that takes effect; None if this version has no such thing."""
        if name in self.version.defaults:
            return self.given.get(name, self.version.defaults[name])
        return self.version.constants.get(name)

    def set(self, name: str, value: Any, path: tuple[str, ...]) -> None:
        self.given[name] = map_leaves(as_integer, value) if name in self.version.defaults else value
        self._paths[name] = path

    def suggest(self, values: Mapping[str, Any]) -> None:
        """Sets those that the spec has not."""
        for name, value in values.items():
            self.given.setdefault(name, value)

    def of_role(self, role: str, own: Mapping[str, Any]) -> KubesprayVariables:
        """As the hosts of a role with these `role_vars` see them."""
        merged = KubesprayVariables(self.version)
        merged.given, merged._paths = dict(self.given), dict(self._paths)
        for name, value in own.items():
            merged.set(name, value, (SECTION, "role_vars", role, name))
        return merged

    def path(self, *names: str) -> tuple[str, ...]:
        """Where the spec sets the first of `names` that it sets."""
        return next((self._paths[name] for name in names if name in self._paths), (SECTION,))

    @property
    def families(self) -> tuple[int, ...]:
        """The IP versions of pods and services. Nodes talk to each other over the first."""
        dual = self["enable_dual_stack_networks"] and "ipv6_stack" not in self.given
        stacks = {4: self["ipv4_stack"], 6: self["ipv6_stack"] or dual}
        return tuple(family for family, enabled in stacks.items() if enabled)


def for_family(name: str, family: int) -> str:
    return name if family == 4 else f"{name}_ipv6"


def read_variables(
    section: Mapping[str, Any], version: KubesprayVersion, faults: Faults
) -> KubesprayVariables:
    variables = KubesprayVariables(version)
    for key, name in _KEYS.items():
        if key in section:
            variables.set(name, section[key], (SECTION, key))
    for name, value in section.get("vars", {}).items():
        path = (SECTION, "vars", name)
        if variables.given.get(name, value) != value:
            message = f"{'.'.join(variables.path(name))} gives {name} another value."
            faults.error(KUBESPRAY_VARIABLE, path, message, "Set it in one place.", at_key=True)
        else:
            variables.set(name, value, path)
    return variables
