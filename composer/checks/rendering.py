"""Whether the client can render the templates."""

from collections.abc import Iterator

from composer.base.document import Document
from composer.base.files import INPUT_LIMIT
from composer.base.rule import Rule
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.templates.render import RENDER_FAILED


@checks(RENDER_FAILED, even_in_stock=True)
def failing_sources(overcloud: Overcloud) -> Iterator[Problem]:
    return _faults(overcloud, RENDER_FAILED)


@checks(INPUT_LIMIT, even_in_stock=True)
def runaway_sources(overcloud: Overcloud) -> Iterator[Problem]:
    return _faults(overcloud, INPUT_LIMIT)


def _faults(overcloud: Overcloud, rule: Rule) -> Iterator[Problem]:
    deployment = overcloud.deployment
    catalog = deployment.catalog
    # With nothing of the user's in it, rendering succeeds, and composing need not wait to see.
    data_files = (deployment.roles_data, deployment.network_data)
    written = (not data.stock and isinstance(data.source, Document) for data in data_files)
    if not catalog.has_text and not any(written):
        return
    for fault in filter(rule.made, catalog.render_faults):
        yield Problem.of(fault)
