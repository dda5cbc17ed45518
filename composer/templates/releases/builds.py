"""How Red Hat's builds stand to their branches, by release."""

from composer.base.record import Record
from composer.templates.releases.columns import Columns


class BuildFacts(Record):
    # Whether it was built long before the branch's last commit.
    lags_its_branch: bool = False


BUILDS = Columns(
    BuildFacts(),
    rhosp16_0={"lags_its_branch": True},
    rhosp16_1={"lags_its_branch": True},
    rhosp17_0={"lags_its_branch": True},
)
