"""Passwords, which a spec only refers to: `{from_env: NAME}` or `{from_vault: variable}`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from composer.base.document import leaves
from composer.base.rule import Rule
from composer.cluster.faults import Faults

ENVIRONMENT = "from_env"
VAULT = "from_vault"

_NAMES = {
    ENVIRONMENT: (r"[A-Z_][A-Z0-9_]*", "an environment variable, in upper case"),
    VAULT: (r"[A-Za-z_][A-Za-z0-9_]*", "a variable in the vault"),
}
# Narrower than what diagnostics hide: many variables name a key's file or a Kubernetes Secret.
_PASSWORD = re.compile(r"(password|_pass|client_?secret|secret_?key|(admin|user)_key)$", re.I)

OPENSHIFT_SECRET = Rule(
    "openshift-secret",
    "error",
    "The openshift section holds a password, or a reference to one that cannot be followed.",
    """
      $ compose-env spec.yaml --emit openshift-inventory
      # spec.yaml
      release: stein
      roles:
        Controller: {services: [base, OpenShift::Master]}
        Compute: {services: [base, OpenShift::Worker]}
      openshift:
    -   vars: {oreg_auth_password: changeme}
    +   vars: {oreg_auth_password: {from_env: REGISTRY_PASSWORD}}
    """,
)


class SecretReference(NamedTuple):
    store: str
    name: str
    # Of the reference, within the value that holds it.
    path: tuple[Any, ...]


def from_environment(*variables: str) -> dict[str, Any]:
    return {name: {ENVIRONMENT: name.upper()} for name in variables}


def secrets_in(value: Any) -> Iterator[SecretReference]:
    for path, name in leaves(value):
        if path and path[-1] in _NAMES:
            yield SecretReference(path[-1], name, path[:-1])


def with_secrets(value: Any, replace: Callable[[str, str], Any]) -> Any:
    """`value` with `replace(store, name)` in place of each reference."""
    if isinstance(value, list):
        return [with_secrets(item, replace) for item in value]
    if not isinstance(value, dict):
        return value
    if len(value) == 1 and value.keys() <= _NAMES.keys():
        return replace(*next(iter(value.items())))
    return {key: with_secrets(item, replace) for key, item in value.items()}


def check_secrets(value: Any, path: tuple[Any, ...], variable: str, faults: Faults) -> None:
    """`value` stands at `path` in the spec, and is part of the Ansible variable `variable`."""
    key = str(path[-1])
    named_so = _PASSWORD.search(key)
    if isinstance(value, dict) and (value.keys() & _NAMES.keys() or named_so):
        _check_reference(value, path, variable, faults)
    elif isinstance(value, (dict, list)):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            check_secrets(item, (*path, step), variable, faults)
    elif named_so and value not in (None, "") and not isinstance(value, bool):
        message = f"{key} is a password, and would be written into the outputs."
        name = re.sub(r"\W", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key))
        fix = f"Write {{{ENVIRONMENT}: {name.upper()}}} or {{{VAULT}: vault_{name.lower()}}}."
        faults.error(OPENSHIFT_SECRET, path, message, fix, at_key=True)


def _check_reference(
    value: dict[Any, Any], path: tuple[Any, ...], variable: str, faults: Faults
) -> None:
    store = next(iter(value), None)
    if len(value) != 1 or store not in _NAMES:
        message = f"A reference to a secret has one key, {ENVIRONMENT} or {VAULT}."
        fix = "Keep one. Write null to remove one that is inherited."
        faults.error(OPENSHIFT_SECRET, path, message, fix, at_key=True)
    elif not isinstance(value[store], str) or not re.fullmatch(_NAMES[store][0], value[store]):
        message = f"{store} must be the name of {_NAMES[store][1]}."
        faults.error(OPENSHIFT_SECRET, path, message, "Write the name, not the secret.", True)
    elif store == VAULT and value[store] == variable:
        message = f"{variable} would be defined as itself."
        fix = f"Call it vault_{variable} in the vault."
        faults.error(OPENSHIFT_SECRET, path, message, fix, at_key=True)
