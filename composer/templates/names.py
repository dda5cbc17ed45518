"""Names that every TripleO tree shares."""

from __future__ import annotations

PROJECT = "tripleo-heat-templates"
SERVICE_PREFIX = "OS::TripleO::Services::"
NONE = "OS::Heat::None"
ROOT_TEMPLATE = "overcloud.yaml"
BASE_REGISTRY = "overcloud-resource-registry-puppet.yaml"
PLAN_ENVIRONMENT = "plan-environment.yaml"
DEFAULT_ROLES = "roles_data.yaml"
# The first that a tree has is its default.
DEFAULT_NETWORKS = ("network_data_default.yaml", "network_data.yaml")
JINJA_EXCLUDES = "j2_excludes.yaml"
# Keys of a role whose values become names of parameters.
NAMING_KEYS = (
    "deprecated_param_extraconfig",
    "deprecated_param_flavor",
    "deprecated_param_image",
    "deprecated_param_ips",
    "deprecated_param_metadata",
    "deprecated_param_scheduler_hints",
)
ENVIRONMENT_FOLDERS = ("environments/", "ci/environments/")


def full_name(service: str) -> str:
    return service if service.startswith("OS::") else SERVICE_PREFIX + service


def short_name(service: str) -> str:
    return service.removeprefix(SERVICE_PREFIX)


def is_type(target: str) -> bool:
    """Whether a registry value or a resource's type names a type rather than a file."""
    return "::" in target
