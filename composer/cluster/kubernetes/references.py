"""The values in `vars` that stand for something else: a secret, or `{jinja: TEXT}`."""

import re
from collections.abc import Container, Mapping
from typing import Any

lazy import jinja2

from composer.base.document import leaves
from composer.base.nested import parts_of
from composer.base.record import Record
from composer.base.rule import Rule
from composer.base.secrets import holds_secret, looks_secret, prose_holds_secret
from composer.base.wording import nearest
from composer.cluster.faults import Faults
from composer.cluster.secrets import STORES, VAULT, reference_problem

EXPRESSION = "jinja"
_KEYS = (*STORES, EXPRESSION)
# Every user of the cluster can read these.
_PUBLISHED = ("node_labels", "node_taints")

KUBESPRAY_REFERENCE = Rule(
    "kubespray-reference",
    "error",
    "A `from_env`, `from_vault` or `jinja` value among Kubespray's variables cannot be followed.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      kubernetes:
    -   vars: {dns_domain: {jinja: '{{ cluster_name }'}}
    +   vars: {dns_domain: {jinja: '{{ cluster_name }}'}}
    """,
)
KUBESPRAY_LOOKALIKE = Rule(
    "kubespray-lookalike",
    "warning",
    "Kubespray has no variable of this name, or the value holds a Jinja expression that will "
    "stay text.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      kubernetes:
    -   vars: {dns_domain: '{{ cluster_name }}'}
    +   vars: {dns_domain: {jinja: '{{ cluster_name }}'}}
    """,
)


def is_reference(value: Any) -> bool:
    return isinstance(value, dict) and any(key in value for key in _KEYS)


def names_used(value: Any) -> set[str]:
    """Every word by which an expression or a reference in `value` could name a variable."""
    texts = (str(text) for path, text in leaves(value) if path[-1:] in ((EXPRESSION,), (VAULT,)))
    return {word for text in texts for word in re.findall(r"\w+", text)}


class _OwnVariable(Record):
    """One of Kubespray's own, whose name would say so if it held a secret."""

    type: str = "json"
    hidden: bool = False
    constraints: tuple[Mapping[str, Any], ...] = ()


def writes_out_secret(variables: Mapping[str, Any], known: Container[str]) -> bool:
    expressions = (text for path, text in leaves(variables) if path[-1:] == (EXPRESSION,))
    return any(prose_holds_secret(str(text)) for text in expressions) or any(
        holds_secret(name, _without_references(value), declared=[_OwnVariable()] * (name in known))
        for name, value in variables.items()
        if name not in _PUBLISHED
    )


def _without_references(value: Any) -> Any:
    if isinstance(value, list):
        return [_without_references(item) for item in value]
    if is_reference(value):
        return ""
    if isinstance(value, dict):
        return {key: _without_references(item) for key, item in value.items()}
    return value


def check_references(value: Any, path: tuple[Any, ...], variable: str, faults: Faults) -> None:
    """`value` stands at `path` in the spec, and is part of the variable `variable`."""
    if problem := _problem(value, variable):
        faults.error(KUBESPRAY_REFERENCE, path, *problem, at_key=True)
    elif isinstance(value, (dict, list)) and not is_reference(value):
        for step, item in parts_of(value):
            check_references(item, (*path, step), variable, faults)
    elif re.search(r"\{\{ [^{}]+ \}\}", str(value)) and not (
        is_reference(value) or any(map(looks_secret, path))
    ):
        message = f"{variable} holds a Jinja expression, which reaches Kubespray as plain text."
        fix = f"Write the value itself, or {{{EXPRESSION}: TEXT}} to have Ansible evaluate it."
        faults.warn(KUBESPRAY_LOOKALIKE, path, message, fix)


def _problem(value: Any, variable: str) -> tuple[str, str] | None:
    if is_reference(value):
        if EXPRESSION in value:
            return _expression_problem(value, variable)
        return reference_problem(value, variable)
    if isinstance(value, dict) and len(value) == 1:
        key = str(next(iter(value)))
        if key.startswith(("from", "form", "jin")) and (meant := nearest(key, _KEYS)):
            return f"{variable} would be a map with the key {key}.", f"Did you mean {meant}?"
    return None


def _expression_problem(value: dict[Any, Any], variable: str) -> tuple[str, str] | None:
    text, example = value[EXPRESSION], f"{{{EXPRESSION}: '{{{{ cluster_name }}}}'}}"
    if len(value) != 1 or not isinstance(text, str):
        return f"An expression is a map with the one key {EXPRESSION}.", f"Write it like {example}."
    try:
        tree = jinja2.Environment().parse(text)
    except jinja2.TemplateSyntaxError:
        # Jinja's own words would quote the text, which may hold a secret.
        return f"The expression in {variable} is not valid Jinja.", f"Write it like {example}."
    if any(name.name == variable for name in tree.find_all(jinja2.nodes.Name)):
        return f"{variable} would be defined by itself.", "Write out its whole value."
    return None
