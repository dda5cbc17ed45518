"""The openshift section may only refer to a password."""

import re
from typing import Any

from composer.base.nested import parts_of
from composer.base.rule import Rule
from composer.cluster.faults import Faults
from composer.cluster.secrets import ENVIRONMENT, STORES, VAULT, reference_problem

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


def check_secrets(value: Any, path: tuple[Any, ...], variable: str, faults: Faults) -> None:
    """`value` stands at `path` in the spec, and is part of the Ansible variable `variable`."""
    key = str(path[-1])
    named_so = _PASSWORD.search(key)
    if isinstance(value, dict) and (value.keys() & STORES.keys() or named_so):
        if problem := reference_problem(value, variable):
            faults.error(OPENSHIFT_SECRET, path, *problem, at_key=True)
    elif isinstance(value, (dict, list)):
        for step, item in parts_of(value):
            check_secrets(item, (*path, step), variable, faults)
    elif named_so and value not in (None, "") and not isinstance(value, bool):
        message = f"{key} is a password, and would be written into the outputs."
        name = re.sub(r"\W", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key))
        fix = f"Write {{{ENVIRONMENT}: {name.upper()}}} or {{{VAULT}: vault_{name.lower()}}}."
        faults.error(OPENSHIFT_SECRET, path, message, fix, at_key=True)
