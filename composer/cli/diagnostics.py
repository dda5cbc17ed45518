"""Findings on standard error."""

from __future__ import annotations

from collections.abc import Sequence

import click

from composer.base.findings import Finding


def show_findings(findings: Sequence[Finding]) -> None:
    for finding in findings:
        click.echo(str(finding), err=True)
