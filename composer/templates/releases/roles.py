"""What the templates make of the roles data, by release."""

from composer.base.record import Record
from composer.templates.releases.columns import Columns


class RoleFacts(Record):
    # Whether uses_deprecated_params gives a role's template a group of parameters.
    groups_deprecated_parameters: bool
    # Services that the branch's last templates turn on, and that this build is older than.
    later_services: tuple[str, ...] = ()


ROLES = Columns(
    RoleFacts(groups_deprecated_parameters=True),
    zed={"groups_deprecated_parameters": False},
    rhosp17_0={"later_services": ("GlanceApiInternal",)},
)
