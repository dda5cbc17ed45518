"""All that a spec adds to Kubespray's variables: `vars`, `role_vars` and `mirror`."""

from collections.abc import Mapping
from typing import Any

from composer.base.findings import errors_in
from composer.cluster.faults import Faults
from composer.cluster.kubernetes.mirror import use_mirror
from composer.cluster.kubernetes.preflight import check_preflight
from composer.cluster.kubernetes.references import writes_out_secret
from composer.cluster.kubernetes.role_variables import read_role_variables
from composer.cluster.kubernetes.variable_checks import VariableChecker
from composer.cluster.kubernetes.variables import KubesprayVariables
from composer.cluster.kubernetes.versions import SECTION
from composer.cluster.model import Cluster


def read_site_variables(
    cluster: Cluster, section: Mapping[str, Any], variables: KubesprayVariables, faults: Faults
) -> tuple[dict[str, dict[str, Any]], bool]:
    """Each role's own variables, and whether any password is written out."""
    before, shared = len(faults.findings), section.get("vars", {})
    checker = VariableChecker(variables.version.tag, section, faults)
    checker.check(shared, (SECTION, "vars"))
    by_role = read_role_variables(cluster, section, variables, faults)
    for role, own in by_role.items():
        checker.check(own, (SECTION, "role_vars", role))
    # A wrong value would be reported again for each variable that depends on it.
    if not errors_in(faults.findings[before:]):
        members = {*cluster.groups["nodes"].roles, *cluster.groups["etcd"].roles}
        for role in members:
            check_preflight(variables.of_role(role, by_role.get(role, {})), checker.known, faults)
    if "mirror" in section:
        use_mirror(section, variables, checker.known, faults)
    return by_role, any(
        writes_out_secret(each, checker.known) for each in (shared, *by_role.values())
    )
