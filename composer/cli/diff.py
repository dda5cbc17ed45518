"""`compose-env diff`"""

from typing import Any

import click

from composer.cli.completion import complete_spec
from composer.cli.deployment_options import outside_options
from composer.cli.options import (
    PATH,
    data_file_options,
    format_option,
    map_option,
    provisioning_options,
    release_option,
    show_secrets_option,
    templates_option,
)
from composer.cli.output import say, write_result
lazy from composer.api.diff import diff
lazy from composer.base.errors import InputError
lazy from composer.base.findings import errors_in
lazy from composer.cli.diagnostics import show_findings
lazy from composer.report import changes


@click.command("diff")
@click.argument("old", shell_complete=complete_spec)
@click.argument("new", shell_complete=complete_spec)
@release_option("The release of both sides.")
@templates_option("The template tree of both sides.")
@data_file_options
@provisioning_options("The baremetal file.", "The VIP file.")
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
@outside_options
@click.option("--quick", is_flag=True, help="Leave out the effect on hiera and containers.")
@format_option("text", "json", "markdown")
@show_secrets_option
@click.pass_context
def command(ctx: click.Context, /, old: str, new: str, style: str, **options: Any) -> None:
    """Show what changes between two deployments, and what that does to running nodes.

    OLD and NEW are each a spec, an environment file or a deploy script.
    Exit 0: no change. Exit 1: they differ. Exit 2: a side could not be read.
    """
    try:
        difference = diff(old, new, **options)
    except InputError as error:
        show_findings(errors_in(error.findings))
        ctx.exit(2)
    if style == "text":
        write_result(changes.difference_as_text(difference))
        # As with diff(1), standard output stays empty when nothing differs.
        say("\n".join(changes.footer_lines(difference)))
    else:
        written = changes.difference_as_json if style == "json" else changes.difference_as_markdown
        write_result(written(difference))
    ctx.exit(int(not difference.is_empty))
