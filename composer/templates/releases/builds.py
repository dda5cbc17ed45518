"""How Red Hat's builds stand to their branches, by release."""

from typing import NamedTuple

from composer.templates.releases.columns import Columns


class BuildFacts(NamedTuple):
    # Whether it was built long before the branch's last commit.
    lags_its_branch: bool = False


BUILDS = Columns(
    BuildFacts(),
    rhosp16_0={"lags_its_branch": True},
    rhosp16_1={"lags_its_branch": True},
    rhosp17_0={"lags_its_branch": True},
)
