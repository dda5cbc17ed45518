"""Passwords that a spec only refers to: `{from_env: NAME}` or `{from_vault: variable}`."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from composer.base.document import leaves
from composer.base.record import Record

ENVIRONMENT = "from_env"
VAULT = "from_vault"
STORES = {
    ENVIRONMENT: (r"[A-Z_][A-Z0-9_]*", "an environment variable, in upper case"),
    VAULT: (r"[A-Za-z_][A-Za-z0-9_]*", "a variable in the vault"),
}


class SecretReference(Record):
    store: str
    name: str
    # Of the reference, within the value that holds it.
    path: tuple[Any, ...]


def from_environment(*variables: str) -> dict[str, Any]:
    return {name: {ENVIRONMENT: name.upper()} for name in variables}


def secrets_in(value: Any) -> Iterator[SecretReference]:
    for path, name in leaves(value):
        if path and path[-1] in STORES:
            yield SecretReference(path[-1], name, path[:-1])


def secret_names(value: Any, store: str) -> list[str]:
    return list(dict.fromkeys(each.name for each in secrets_in(value) if each.store == store))


def with_secrets(value: Any, replace: Callable[[str, str], Any]) -> Any:
    """`value` with `replace(store, name)` in place of each reference."""
    if isinstance(value, list):
        return [with_secrets(item, replace) for item in value]
    if not isinstance(value, dict):
        return value
    if len(value) == 1 and value.keys() <= STORES.keys():
        return replace(*next(iter(value.items())))
    return {key: with_secrets(item, replace) for key, item in value.items()}


def reference_problem(reference: dict[Any, Any], variable: str) -> tuple[str, str] | None:
    """Why a reference within the Ansible variable `variable` cannot be followed, and the fix."""
    store = next(iter(reference), None)
    if len(reference) != 1 or store not in STORES:
        message = f"A reference to a secret has one key, {ENVIRONMENT} or {VAULT}."
        return message, "Keep one. Write null to remove one that is inherited."
    name, (pattern, what) = reference[store], STORES[store]
    if not isinstance(name, str) or not re.fullmatch(pattern, name):
        return f"{store} must be the name of {what}.", "Write the name, not the secret."
    if store == VAULT and name == variable:
        return f"{variable} would be defined as itself.", f"Call it vault_{variable} in the vault."
    return None
