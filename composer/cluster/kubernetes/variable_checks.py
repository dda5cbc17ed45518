"""Each variable of the spec against those that the chosen Kubespray really has."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from composer.base.schema import kind_of
from composer.base.secrets import shown
from composer.base.wording import did_you_mean, listed, nearest
from composer.cluster.faults import Faults
from composer.cluster.kubernetes.known_variables import KnownVariable, known_variables
from composer.cluster.kubernetes.references import (
    KUBESPRAY_LOOKALIKE,
    check_references,
    is_reference,
    names_used,
)
from composer.cluster.kubernetes.variables import KUBESPRAY_VARIABLE
from composer.cluster.kubernetes.versions import VERSIONS

_PER_HOST = ("ansible_host", "ip", "ip6", "access_ip", "access_ip6")
_RENAMED = {
    "nginx_kube_apiserver_port": "loadbalancer_apiserver_port",
    "loadbalancer_apiserver_port": "nginx_kube_apiserver_port",
    "ipip": "calico_ipip_mode",
    "ipip_mode": "calico_ipip_mode",
    "calico_ipip_mode": "ipip_mode",
    "ipv6_stack": "enable_dual_stack_networks",
}
_WANTED: dict[str, tuple[str, tuple[type, ...]]] = {
    "boolean": ("true or false", (bool,)),
    "number": ("a number", (int, float, str)),
    "list": ("a list", (list,)),
    "map": ("a map", (dict,)),
    "collection": ("a list or a map", (list, dict)),
    **dict.fromkeys(("text", "image", "download"), ("text", (str, int, float, bool))),
}
type _Problem = tuple[str, str]


class VariableChecker:
    def __init__(self, tag: str, section: Mapping[str, Any], faults: Faults) -> None:
        self._tag, self._faults = tag, faults
        self.known = known_variables(tag)
        # The spec may define variables for its own expressions.
        self._helpers = names_used(section)
        self._own_checksums = any("_checksum" in name for name in section.get("vars", ()))

    def check(self, variables: Mapping[str, Any], under: tuple[str, ...]) -> None:
        for name, value in variables.items():
            path = (*under, name)
            check_references(value, path, name, self._faults)
            if problem := self._name_problem(name):
                self._faults.error(KUBESPRAY_VARIABLE, path, *problem, at_key=True)
            elif name not in self.known:
                self._note_unknown(name, path)
            elif problem := self._value_problem(name, value, self.known[name]):
                self._faults.error(KUBESPRAY_VARIABLE, path, *problem)

    @cached_property
    def _of_others(self) -> dict[str, dict[str, KnownVariable]]:
        return {tag: known_variables(tag) for tag in VERSIONS if tag != self._tag}

    def _is_the_specs_own(self, name: str) -> bool:
        return name in self._helpers or name.startswith("ansible_")

    def _name_problem(self, name: str) -> _Problem | None:
        if name in _PER_HOST:
            fix = "Give each host its address under its role's hosts."
            return f"{name} would give every host the same address.", fix
        if name == "kube_apiserver_endpoint":
            fix = "Set loadbalancer_apiserver or loadbalancer_apiserver_localhost."
            return f"Kubespray works out {name} for each host.", fix
        kind = self.known[name].kind if name in self.known else None
        if kind == "constant":
            return f"Kubespray {self._tag} overrides any {name} that it is given.", "Remove it."
        if kind != "removed" and (kind or self._is_the_specs_own(name)):
            return None
        message = f"Kubespray {self._tag} has no variable {name}."
        if _RENAMED.get(name) in _settable(self.known):
            return message, f"Use {_RENAMED[name]}."
        if meant := nearest(name, _settable(self.known), cutoff=0.88):
            return message, f"Did you mean {meant}?"
        if others := [tag for tag, known in self._of_others.items() if name in _settable(known)]:
            return message, f"Remove it: it belongs to {listed(others)}."
        return (message, "Remove it.") if kind else None

    def _note_unknown(self, name: str, path: tuple[str, ...]) -> None:
        """Only a warning, since a site's own copy of Kubespray may read it."""
        if not self._is_the_specs_own(name):
            message = f"Kubespray {self._tag} has no variable {name}."
            fix = did_you_mean(name, _settable(self.known), "Remove it.")
            self._faults.warn(KUBESPRAY_LOOKALIKE, path, message, fix, at_key=True)

    def _value_problem(self, name: str, value: Any, known: KnownVariable) -> _Problem | None:
        if is_reference(value):
            return None
        is_version = name.endswith("_version")
        if is_version and isinstance(value, float):
            return f"YAML reads {name} as a number, in which 1.30 is 1.3.", "Put it in quotes."
        unlisted = known.choices and value != known.default and value not in known.choices
        # The plugin has a rule of its own, and a version needs only its checksums.
        if unlisted and name != "kube_network_plugin" and not (is_version and self._own_checksums):
            if is_version:
                return self._version_problem(name, value, known.choices)
            if value is not None or known.default:
                choices = f"Write {listed(known.choices, 'or', most=16)}."
                message = f"Kubespray {self._tag} refuses {shown(name, value)} as {name}."
                return message, choices
        return _kind_problem(name, value, known.kind)

    def _version_problem(self, name: str, value: Any, choices: tuple[str, ...]) -> _Problem:
        bare = {choice.removeprefix("v"): choice for choice in choices}
        written = str(value).removeprefix("v")
        if written in bare:
            how = "with" if bare[written].startswith("v") else "without"
            return f"Kubespray {self._tag} takes {name} {how} a v.", f"Write {bare[written]}."
        newest = {choice.rpartition(".")[0]: bare[choice] for choice in reversed(bare)}
        what = name.removesuffix("_version").replace("kube", "kubernetes").capitalize()
        message = f"Kubespray {self._tag} cannot install {what} {shown(name, value)}."
        return message, f"Write {listed(newest.values(), 'or')}, or an earlier patch of those."


def _settable(known: Mapping[str, KnownVariable]) -> set[str]:
    return {name for name, each in known.items() if each.kind not in ("removed", "constant")}


def _kind_problem(name: str, value: Any, kind: str) -> _Problem | None:
    if kind not in _WANTED or (value is None and kind != "boolean"):
        return None
    wanted, types = _WANTED[kind]
    # Where the default is a number, a quantity such as 300m or 2Gi will do too.
    unfit = kind == "number" and not re.match(r"-?[0-9]", str(value))
    if isinstance(value, types) and not unfit:
        return None
    message = f"{name} must be {wanted}, but is {kind_of(value)}."
    if kind == "boolean" and isinstance(value, str):
        return message, "Write it without quotes: to Ansible, any text is true."
    return message, f"Write {wanted}."
