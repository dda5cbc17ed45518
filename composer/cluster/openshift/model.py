"""An OpenShift cluster beyond its hosts and flows."""

from collections.abc import Mapping
from typing import Any

from composer.base.record import Record
from composer.cluster.openshift.versions import OpenShiftVersion
from composer.templates.releases.nodes import OpenShiftDeploy


class OpenShiftCluster(Record):
    version: OpenShiftVersion
    # None if the release's templates have no OpenShift.
    deploy: OpenShiftDeploy | None
    deployment_type: str
    # What openshift-ansible is given whoever runs it. Secrets are still references.
    variables: Mapping[str, Any]
    # The host variables that place a role's nodes, by role.
    placement: Mapping[str, Mapping[str, Any]]
    # The name for the API. None if only a TripleO deploy can make one.
    hostname: str | None
    # Whether a TripleO deploy would put the API on a virtual address of its own HAproxy.
    balanced_by_tripleo: bool
