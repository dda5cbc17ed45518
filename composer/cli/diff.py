"""`compose-env diff`"""

from __future__ import annotations

from typing import Any

import click

from composer.cli.completion import complete_spec
from composer.cli.options import (
    PATH,
    data_file_options,
    format_option,
    map_option,
    release_option,
    templates_option,
)
from composer.cli.output import write_result


@click.command("diff")
@click.argument("old", shell_complete=complete_spec)
@click.argument("new", shell_complete=complete_spec)
@release_option("The release of both sides.")
@templates_option("The template tree of both sides.")
@data_file_options
@click.option(
    "-e",
    "--environment-file",
    "environments",
    metavar="FILE",
    type=PATH,
    multiple=True,
    help="Goes before a side that is an environment file.",
)
@click.option("--stack", metavar="NAME", help="Picks one of a script's deploy commands.")
@map_option
@format_option("text", "json")
@click.pass_context
def command(ctx: click.Context, /, old: str, new: str, style: str, **options: Any) -> None:
    """Show what changes in effect between two deployments.

    OLD and NEW are each a spec, an environment file or a deploy script.
    Exit 0: no change. Exit 1: they differ. Exit 2: a side could not be read.
    """
    from composer.api.diff import diff
    from composer.base.errors import InputError
    from composer.base.findings import errors_in
    from composer.base.wording import listed
    from composer.cli.diagnostics import show_findings
    from composer.report.changes import changes_as_json, changes_as_text
    from composer.report.lines import inert

    try:
        changes, without_effect = diff(old, new, **options)
    except InputError as error:
        show_findings(errors_in(error.findings))
        ctx.exit(2)
    write_result(changes_as_json(changes) if style == "json" else changes_as_text(changes))
    if without_effect:
        names = inert(listed(without_effect))
        click.echo(f"Left out, since no template in use reads them: {names}.", err=True)
    ctx.exit(int(bool(changes)))
