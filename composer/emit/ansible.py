"""What the inventories share."""

from typing import Any

from composer.base.jinja import holds_jinja
from composer.base.wording import listed
from composer.base.yaml_writer import Unsafe
from composer.cluster.secrets import ENVIRONMENT, VAULT, secret_names, with_secrets

UNPLACED = "The spec gives no address for some hosts: their names must resolve."


def as_ansible_values(value: Any, expression_key: str | None = None) -> Any:
    """`value` with its secrets looked up, and all text but expressions kept from templating."""
    return with_secrets(_as_text(value, expression_key), _lookup)


def _as_text(value: Any, expression_key: str | None) -> Any:
    if isinstance(value, dict):
        if expression_key and expression_key in value:
            return value[expression_key]
        return {_as_text(key, None): _as_text(item, expression_key) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_text(item, expression_key) for item in value]
    return Unsafe(value) if holds_jinja(value) else value


def _lookup(store: str, name: str) -> str:
    if store == VAULT:
        return f"{{{{ {name} }}}}"
    # Ansible stops at the undefined name, where the lookup alone would give an empty password.
    return f'{{{{ lookup("env", "{name}") or {name}_is_not_in_the_environment }}}}'


def vault_options(variables: Any) -> str:
    return " --ask-vault-pass --extra-vars @VAULT_FILE" if secret_names(variables, VAULT) else ""


def secret_notes(variables: Any) -> list[str]:
    stores = {"environment": ENVIRONMENT, "vault": VAULT}
    names = {title: secret_names(variables, store) for title, store in stores.items()}
    return [
        f"The {title} must hold {listed(own, most=100)}." for title, own in names.items() if own
    ]
