"""Findings on standard error."""

import sys
from collections.abc import Sequence

import click

from composer.base.findings import Finding
from composer.cli.output import wants_colour
lazy from composer.report.formats import render


def show_findings(findings: Sequence[Finding]) -> None:
    if findings:
        colour = wants_colour(sys.stderr)
        click.echo(render(findings, colour=colour), err=True, nl=False, color=colour)
