"""The spec's `openshift` section, and the variables that it gives openshift-ansible."""

import re
from collections.abc import Mapping
from typing import Any

from composer.base.document import leaves
from composer.base.rule import Rule
from composer.base.scalars import as_integer
from composer.base.wording import did_you_mean, listed
from composer.cluster.faults import Faults
from composer.cluster.model import HostGroup
from composer.cluster.openshift.passwords import check_secrets
from composer.cluster.openshift.versions import NEWEST, VERSIONS, OpenShiftVersion
from composer.spec.openshift import SECTION
from composer.spec.source import Spec
from composer.templates.releases.nodes import OpenShiftDeploy

_OF_A_HOST = "each host's address under its role's hosts"
# Variables that follow from other parts of the spec, and those parts.
_COMPOSED = {
    "openshift_release": "openshift.version",
    "deployment_type": "openshift.deployment_type",
    "openshift_deployment_type": "openshift.deployment_type",
    "openshift_master_cluster_method": "openshift.ha",
    "openshift_master_cluster_hostname": "openshift.hostname",
    "openshift_master_cluster_public_hostname": "openshift.public_hostname",
    "openshift_master_cluster_vip": "openshift.pacemaker.vip",
    "openshift_master_cluster_public_vip": "openshift.pacemaker.public_vip",
    "openshift_master_cluster_password": "openshift.pacemaker.password",
    "openshift_master_default_subdomain": "openshift.apps_domain",
    "osm_default_subdomain": "openshift.apps_domain",
    "glusterfs_devices": "openshift.glusterfs.devices",
    "openshift_storage_glusterfs_wipe": "openshift.glusterfs.wipe",
    "ansible_service_broker_install": "openshift.service_broker",
    "openshift_node_group_name": "openshift.node_groups",
    "openshift_node_labels": "openshift.labels",
    "openshift_hostname": "each host's name under its role's hosts",
    "openshift_ip": _OF_A_HOST,
    "ansible_host": _OF_A_HOST,
}

OPENSHIFT_VERSION = Rule(
    "openshift-version",
    "error",
    "The version of OpenShift is unknown, or lacks what the spec asks for, such as Pacemaker "
    "after 3.1.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      release: stein
      roles:
        Controller: {services: [base, OpenShift::Master]}
        Compute: {services: [base, OpenShift::Worker]}
      openshift:
    -   version: '4.1'
    +   version: '3.11'
    """,
)
OPENSHIFT_VARIABLE = Rule(
    "openshift-variable",
    "error",
    "An openshift-ansible variable is composed from another part of the spec, belongs to another "
    "version, or has a value that cannot work.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      release: stein
      roles:
        Controller: {services: [base, OpenShift::Master]}
        Compute: {services: [base, OpenShift::Worker]}
      openshift:
    -   vars: {openshift_master_default_subdomain: apps.example.org}
    +   apps_domain: apps.example.org
    """,
)
OPENSHIFT_LOOKALIKE = Rule(
    "openshift-lookalike",
    "warning",
    "An openshift-ansible variable holds a Jinja expression that will stay text.",
    """
      $ compose-env spec.yaml --emit openshift-inventory
      # spec.yaml
      release: stein
      roles:
        Controller: {services: [base, OpenShift::Master]}
        Compute: {services: [base, OpenShift::Worker]}
      openshift:
    -   vars: {osm_default_node_selector: '{{ selector }}'}
    +   vars: {osm_default_node_selector: region=primary}
    """,
)
OPENSHIFT_UNUSED = Rule(
    "openshift-unused",
    "error",
    "The openshift section, or a part of it, has no effect.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      release: stein
      roles:
        Controller: {services: [base, OpenShift::Master]}
        Compute: {services: [base, OpenShift::Worker]}
      openshift:
    -   labels: {Computes: {zone: east}}
    +   labels: {Compute: {zone: east}}
    """,
)


class OpenShiftSection:
    def __init__(self, data: Mapping[str, Any], version: OpenShiftVersion) -> None:
        self._data = data
        self.version = version
        self.deployment_type: str = data.get("deployment_type", "origin")
        # The spec's own variables, which have the last word.
        self.vars: Mapping[str, Any] = data.get("vars", {})

    def get(self, key: str, otherwise: Any = None) -> Any:
        return self._data.get(key, otherwise)

    def name_of(self, variable: str) -> str:
        return self.version.renamed.get(variable, variable)

    def value(self, variable: str) -> Any:
        """What takes effect for a variable that ports or ranges follow."""
        name = self.name_of(variable)
        return as_integer(self.vars.get(name, self.version.defaults.get(name)))

    def path(self, *variables: str) -> tuple[str, ...]:
        """Where the spec sets the first of `variables` that it sets."""
        names = (name for name in map(self.name_of, variables) if name in self.vars)
        return next(((SECTION, "vars", name) for name in names), (SECTION,))


def read_section(
    spec: Spec, deploy: OpenShiftDeploy | None, faults: Faults
) -> OpenShiftSection | None:
    """None if it names no version that we know."""
    data, path = spec.data.get(SECTION, {}), (SECTION, "version")
    name = deploy.version if deploy else NEWEST.name
    if "version" in data:
        # YAML reads 3.10 as the number 3.1, which is a version too.
        name = (spec.unquoted(path) or str(data["version"])).removeprefix("v")
    if name not in VERSIONS:
        message = f"compose-env does not know OpenShift {name}."
        faults.error(OPENSHIFT_VERSION, path, message, f"Write {listed(VERSIONS, 'or')}.")
        return None
    section = OpenShiftSection(data, VERSIONS[name])
    for variable, value in section.vars.items():
        _check_name(variable, section.version, faults)
        _check_value(variable, value, faults)
    return section


def check_role_keys(
    by_role: Mapping[str, Any], path: tuple[str, ...], group: HostGroup, what: str, faults: Faults
) -> None:
    for role in (role for role in by_role if role not in group.roles):
        fix = did_you_mean(role, group.roles, f"Name {listed(group.roles, 'or')}.")
        message = f"The spec has no role {role} that {what}."
        faults.error(OPENSHIFT_UNUSED, (*path, role), message, fix, at_key=True)


def _check_name(name: str, version: OpenShiftVersion, faults: Faults) -> None:
    path = (SECTION, "vars", name)
    others = [other.name for other in VERSIONS.values() if name in other.defaults]
    if name in _COMPOSED:
        message = f"{name} is composed from another part of the spec."
        faults.error(OPENSHIFT_VARIABLE, path, message, f"Set {_COMPOSED[name]}.", at_key=True)
    elif others and name not in version.defaults:
        meant = version.renamed.get(name) or next(
            (new for v in VERSIONS.values() for new, old in v.renamed.items() if old == name), None
        )
        message = f"{name} is a variable of OpenShift {listed(others)}, not of {version.name}."
        fix = f"Use {meant}." if meant else "Remove it, or change openshift.version."
        faults.error(OPENSHIFT_VARIABLE, path, message, fix, at_key=True)


def _check_value(name: str, value: Any, faults: Faults) -> None:
    path = (SECTION, "vars", name)
    before = len(faults.findings)
    check_secrets(value, path, name, faults)
    if name.endswith(("_version", "_tag")) and isinstance(value, float):
        message = f"YAML reads {name} as a number, in which 3.10 is 3.1."
        faults.error(OPENSHIFT_VARIABLE, path, message, "Put it in quotes.")
    for steps, leaf in leaves(value, path) if len(faults.findings) == before else ():
        if isinstance(leaf, str) and re.search(r"\{\{ [^{}]+ \}\}", leaf):
            message = f"{name} holds a Jinja expression, which the inventory keeps as plain text."
            fix = "Write the value itself, or {from_env: NAME} or {from_vault: variable}."
            faults.warn(OPENSHIFT_LOOKALIKE, steps, message, fix)
