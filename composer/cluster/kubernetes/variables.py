"""Kubespray's variables as the spec sets them, over that version's defaults."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from composer.base.document import leaves
from composer.base.rule import Rule
from composer.base.secrets import looks_secret
from composer.base.wording import listed, nearest
from composer.cluster.faults import Faults
from composer.cluster.kubernetes.versions import VERSIONS, KubesprayVersion

SECTION = "kubernetes"

# Keys of the section that stand for a variable.
_KEYS = {
    "network_plugin": "kube_network_plugin",
    "loadbalancer_apiserver_localhost": "loadbalancer_apiserver_localhost",
    "loadbalancer_apiserver": "loadbalancer_apiserver",
}
_PER_HOST = ("ansible_host", "ip", "ip6", "access_ip", "access_ip6")
_RENAMED = {
    "nginx_kube_apiserver_port": "loadbalancer_apiserver_port",
    "loadbalancer_apiserver_port": "nginx_kube_apiserver_port",
    "ipip": "calico_ipip_mode",
    "ipip_mode": "calico_ipip_mode",
    "calico_ipip_mode": "ipip_mode",
}

KUBESPRAY_VARIABLE = Rule(
    "kubespray-variable",
    "error",
    "A Kubespray variable is set twice, belongs to another version, or has a value that cannot "
    "work.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      kubernetes:
    -   vars: {ipip_mode: Never}
    +   vars: {calico_ipip_mode: Never}
    """,
)
KUBESPRAY_LOOKALIKE = Rule(
    "kubespray-lookalike",
    "warning",
    "A Kubespray variable holds a Jinja expression that will stay text.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      kubernetes:
    -   vars: {dns_domain: '{{ cluster_name }}'}
    +   vars: {dns_domain: cluster.local}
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
        self.given[name] = _whole(value) if name in self.version.defaults else value
        self._paths[name] = path

    def path(self, *names: str) -> tuple[str, ...]:
        """Where the spec sets the first of `names` that it sets."""
        return next((self._paths[name] for name in names if name in self._paths), (SECTION,))

    @property
    def families(self) -> tuple[int, ...]:
        """The IP versions of pods and services. Nodes talk to each other over the first."""
        dual = self["enable_dual_stack_networks"] and "ipv6_stack" not in self.given
        stacks = {4: self["ipv4_stack"], 6: self["ipv6_stack"] or dual}
        return tuple(family for family, enabled in stacks.items() if enabled)


def _whole(value: Any) -> Any:
    # To JSON Schema, 6443.0 is a whole number.
    if isinstance(value, dict):
        return {key: _whole(item) for key, item in value.items()}
    return int(value) if isinstance(value, float) else value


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
            _check_name(name, version, faults)
            _check_text(name, value, faults)
            variables.set(name, value, path)
    return variables


def _check_name(name: str, version: KubesprayVersion, faults: Faults) -> None:
    if name in version.defaults:
        return
    path = (SECTION, "vars", name)
    others = [other.tag for other in VERSIONS.values() if name in other.defaults]
    if others:
        message = f"Kubespray {version.tag} has no variable {name}."
        fix = f"Remove it, or set kubernetes.kubespray to {listed(others, 'or')}."
        if _RENAMED.get(name) in version.defaults:
            fix = f"Use {_RENAMED[name]}."
        faults.error(KUBESPRAY_VARIABLE, path, message, fix, at_key=True)
    elif name in _PER_HOST:
        message = f"{name} would give every host the same address."
        fix = "Give each host its address under its role's hosts."
        faults.error(KUBESPRAY_VARIABLE, path, message, fix, at_key=True)
    elif name == "kube_apiserver_endpoint":
        message = f"Kubespray works out {name} for each host."
        fix = "Set loadbalancer_apiserver or loadbalancer_apiserver_localhost."
        faults.error(KUBESPRAY_VARIABLE, path, message, fix, at_key=True)
    elif meant := nearest(name, _about_as_long(name, version), cutoff=0.93):
        message = f"{name} is spelt almost like a variable that ports or endpoints follow."
        faults.warn(KUBESPRAY_LOOKALIKE, path, message, f"Did you mean {meant}?", at_key=True)


def _about_as_long(name: str, version: KubesprayVersion) -> list[str]:
    # Real variables differ from each other by a word or a suffix; typos by a letter.
    return [known for known in version.defaults if abs(len(known) - len(name)) <= 1]


def _check_text(name: str, value: Any, faults: Faults) -> None:
    if name.endswith("_version") and isinstance(value, float):
        message = f"YAML reads {name} as a number, in which 1.30 is 1.3."
        faults.error(KUBESPRAY_VARIABLE, (SECTION, "vars", name), message, "Put it in quotes.")
    for steps, leaf in leaves(value, (name,)):
        expression = isinstance(leaf, str) and re.search(r"\{\{ [^{}]+ \}\}", leaf)
        if expression and not any(map(looks_secret, steps)):
            message = f"{name} holds a Jinja expression, which reaches Kubespray as plain text."
            fix = "Write the value itself."
            faults.warn(KUBESPRAY_LOOKALIKE, (SECTION, "vars", *steps), message, fix)
