"""What the undercloud's Heat knows and allows, by release."""

from composer.base.record import Record
from composer.templates.releases.columns import Columns


class HeatFacts(Record):
    # The newest heat_template_version, by its date.
    template_version: str
    # max_nested_stack_depth, and yaql's limit_iterators and memory_quota.
    nesting_limit: int
    yaql_items: int
    yaql_bytes: int


HEAT = Columns(
    HeatFacts(
        template_version="2018-03-02", nesting_limit=7, yaql_items=10_000, yaql_bytes=100_000
    ),
    rocky={"template_version": "2018-08-31"},
    train={"yaql_bytes": 200_000},
    wallaby={"template_version": "2021-04-16", "nesting_limit": 10, "yaql_bytes": 900_000},
)
