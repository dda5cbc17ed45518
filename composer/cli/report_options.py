"""Commands whose result is a list of findings."""

import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from composer.cli.options import Function, format_option
from composer.cli.output import wants_colour, write_result
lazy from composer.base.findings import Finding
lazy from composer.report.coverage import Coverage
lazy from composer.report.formats import render
lazy from composer.report.verdict import fails

FORMATS = ("text", "json", "sarif", "junit", "github")


def report_options(function: Function) -> Function:
    """Adds --format (passed as `style`), --strict and --notes."""
    notes = click.option("--notes", is_flag=True, help="List the notes instead of counting them.")
    strict = click.option("--strict", is_flag=True, help="Fail on warnings too.")
    return format_option(*FORMATS)(strict(notes(function)))


def finish(
    findings: Sequence[Finding],
    *,
    style: str,
    strict: bool,
    notes: bool,
    coverage: Coverage | None = None,
) -> NoReturn:
    """Prints the report, and exits with 1 if a finding fails the check."""
    colour = wants_colour(sys.stdout)
    write_result(
        render(findings, style, colour=colour, notes=notes, strict=strict, coverage=coverage)
    )
    click.get_current_context().exit(int(any(fails(finding, strict) for finding in findings)))
