"""Secrets that a comma cut short."""

from collections.abc import Iterator

from composer.base.cut_values import CUT_VALUE
from composer.base.document import Document
from composer.checks.rule import Problem, checks
lazy from composer.overcloud.overcloud import Overcloud


@checks(CUT_VALUE)
def cut_values(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    sources = [
        *(layer.source for layer in deployment.layers),
        *deployment.files.user_templates.values(),
        deployment.provisioning.baremetal,
    ]
    for source in sources:
        for finding in source.cut_values if isinstance(source, Document) else ():
            yield Problem.of(finding)
