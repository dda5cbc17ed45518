"""What the undercloud's Heat knows, by release."""

from __future__ import annotations

from typing import NamedTuple

from composer.templates.releases.columns import Columns


class HeatFacts(NamedTuple):
    # The newest heat_template_version, by its date.
    template_version: str


HEAT = Columns(
    HeatFacts(template_version="2018-03-02"),
    rocky={"template_version": "2018-08-31"},
    wallaby={"template_version": "2021-04-16"},
)
