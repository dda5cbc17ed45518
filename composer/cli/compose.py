"""`compose-env SPEC`."""

from typing import Any

import click

from composer.cli.completion import complete_spec
from composer.cli.options import (
    PATH,
    data_file_options,
    map_option,
    output_option,
    provisioning_options,
    release_option,
    templates_option,
)
from composer.cli.output import say, write_result
from composer.emit.kinds import KINDS
lazy from composer.api.compose import compose
lazy from composer.cli.diagnostics import show_findings


@click.command("compose")
@click.argument("spec", shell_complete=complete_spec)
@release_option("Compose for this release: queens to zed, or 13 to 17.1. Needs no templates.")
@templates_option("Compose for this template tree.")
@click.option(
    "--templates-path",
    metavar="DIR",
    type=PATH,
    help="Where the tree will lie at deploy time. Default: --templates, else the installed place.",
)
@click.option(
    "--deploy-path",
    metavar="DIR",
    type=PATH,
    help="Where the composed files will lie at deploy time. Default: -o, else this folder.",
)
@data_file_options
@provisioning_options(
    "Your own baremetal file, in place of a composed one.", "Your own VIP file, likewise."
)
@click.option(
    "--set",
    "overrides",
    metavar="PATH=VALUE",
    multiple=True,
    help="Override one value of the spec, read as YAML.",
)
@map_option
@click.option(
    "--emit",
    metavar="KIND",
    type=click.Choice(KINDS),
    help=f"What to print: {', '.join(KINDS)}. Default: {KINDS[0]}.",
)
@output_option("DIR", "Write every output that applies, and the deploy command, into a folder.")
def command(spec: str, emit: str | None, output: str | None, **options: Any) -> None:
    """Turn a role spec into an environment (the default command)."""
    if emit and output:
        raise click.UsageError("-o writes every kind that applies: give --emit or -o, not both.")
    composition = compose(spec, **options)
    if output is None:
        text = composition.emit(emit or KINDS[0])
        show_findings(composition.findings)
        write_result(text)
    else:
        names = composition.write(output)
        show_findings(composition.findings)
        hint = " Deploy with its deploy.sh." if "deploy.sh" in names else ""
        folder = "this folder" if output == "." else output
        say(f"Wrote {len(names)} files to {folder}.{hint}")
