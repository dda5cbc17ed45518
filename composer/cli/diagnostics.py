"""Findings on standard error."""

import sys
from collections.abc import Sequence

from composer.base.findings import Finding
from composer.cli.output import say, wants_colour
lazy from composer.report.formats import render


def show_findings(findings: Sequence[Finding]) -> None:
    if findings:
        say(render(findings, colour=wants_colour(sys.stderr)), nl=False)
