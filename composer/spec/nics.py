"""A role's `nic_config`, in the form that its release acts on."""

from __future__ import annotations

import os

from composer.base.errors import InputError
from composer.base.wording import did_you_mean
from composer.deployment.deployment import Deployment
from composer.deployment.layer import DEFAULTS, REGISTRY
from composer.spec.entries import Entry
from composer.spec.paths import TREE_VARIABLE, spec_path
from composer.spec.roles import Written
from composer.spec.source import Spec

HEADING = "NIC layouts"
_ANSIBLE_SWITCH = "NetworkConfigWithAnsible"
# Where tripleo-ansible keeps its own layouts, which are in no tree.
_ANSIBLE_FOLDER = "templates/"


def nic_entry(spec: Spec, before: Deployment, role: str, nic_config: Written) -> Entry:
    """Raises InputError if the file is missing, or of a kind that the deploy would ignore."""
    written, at = nic_config
    position = spec.locate(at, value=True)
    release = before.release
    by_ansible = release.composing.multinode_nics.endswith(".j2")
    if written == "multinode":
        written = ("" if by_ansible else TREE_VARIABLE) + release.composing.multinode_nics
    path = spec_path(spec, written, at, before.catalog.tree.root)
    location = before.files.locate(path)
    is_jinja = written.endswith(".j2")
    exists = before.files.exists(location)
    if not exists and not (is_jinja and written.startswith(_ANSIBLE_FOLDER)):
        fix = did_you_mean(written, ["multinode"], "Correct the path.")
        raise InputError.at(position, "missing-file", f"{written} does not exist.", fix, written)
    switch = spec.data.get("parameters", {}).get(_ANSIBLE_SWITCH, before.value(_ANSIBLE_SWITCH))
    if is_jinja != (by_ansible and switch is not False):
        wanted = "a Heat template" if is_jinja else "an Ansible template (.j2)"
        message = (
            f"This deploy lays out NICs by {wanted}, and would ignore {os.path.basename(path)}."
        )
        switchable = by_ansible and any(before.catalog.declarations(_ANSIBLE_SWITCH))
        other_way = f", or set {_ANSIBLE_SWITCH} to {str(is_jinja).lower()}" if switchable else ""
        raise InputError.at(position, "nic-config", message, f"Name {wanted}{other_way}.", role)
    if is_jinja:
        value = path if exists else written
        return Entry(DEFAULTS, f"{role}NetworkConfigTemplate", value, HEADING, position)
    return Entry(REGISTRY, f"OS::TripleO::{role}::Net::SoftwareConfig", location, HEADING, position)
