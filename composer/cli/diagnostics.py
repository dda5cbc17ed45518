"""Findings on standard error."""

from __future__ import annotations

import sys
from collections.abc import Sequence

import click

from composer.base.findings import Finding
from composer.cli.output import wants_colour


def show_findings(findings: Sequence[Finding]) -> None:
    if findings:
        from composer.report.formats import render

        colour = wants_colour(sys.stderr)
        click.echo(render(findings, colour=colour), err=True, nl=False, color=colour)
