"""Findings on standard error."""

from __future__ import annotations

from collections.abc import Sequence

import click

from composer.base.findings import Finding


def show_findings(findings: Sequence[Finding]) -> None:
    if findings:
        from composer.report.formats import render

        # click drops the colours where standard error is no terminal.
        click.echo(render(findings, colour=True), err=True, nl=False)
