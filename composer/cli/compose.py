"""`compose-env SPEC`."""

from __future__ import annotations

from typing import Any

import click

from composer.cli.completion import complete_release, complete_spec
from composer.cli.deployment_options import mapped_folders
from composer.cli.output import write_result
from composer.emit.kinds import KINDS

_FILE = click.Path(dir_okay=True, readable=False)


@click.command("compose")
@click.argument("spec", shell_complete=complete_spec)
@click.option(
    "--release",
    metavar="NAME",
    shell_complete=complete_release,
    help="Compose for this release, queens to zed. Needs no templates.",
)
@click.option("--templates", metavar="DIR", type=_FILE, help="Compose for this template tree.")
@click.option(
    "--templates-path",
    metavar="DIR",
    type=_FILE,
    help="Where the tree will lie at deploy time. Default: --templates, else the installed place.",
)
@click.option("-r", "--roles-file", metavar="FILE", type=_FILE, help="The deploy's roles data.")
@click.option(
    "-n", "--networks-file", metavar="FILE", type=_FILE, help="The deploy's network data."
)
@click.option(
    "--set",
    "overrides",
    metavar="PATH=VALUE",
    multiple=True,
    help="Override one value of the spec, read as YAML.",
)
@click.option(
    "--map",
    "path_map",
    metavar="FROM=TO",
    multiple=True,
    callback=mapped_folders,
    help="Where a folder that the spec's environments name lies here.",
)
@click.option(
    "--emit",
    metavar="KIND",
    type=click.Choice(KINDS),
    help=f"What to print: {', '.join(KINDS)}. Default: {KINDS[0]}.",
)
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=_FILE,
    help="Write every output that applies, and the deploy command, into a portable folder.",
)
def command(spec: str, emit: str | None, output: str | None, **options: Any) -> None:
    """Turn a role spec into an environment (the default command)."""
    if emit and output:
        raise click.UsageError("-o writes every kind that applies: give --emit or -o, not both.")
    from composer.api.compose import compose
    from composer.cli.diagnostics import show_findings

    composition = compose(spec, **options)
    if output is None:
        text = composition.emit(emit or KINDS[0])
        show_findings(composition.findings)
        write_result(text)
    else:
        names = composition.write(output)
        show_findings(composition.findings)
        hint = " Deploy with its deploy.sh." if "deploy.sh" in names else ""
        click.echo(f"Wrote {len(names)} files to {output}.{hint}", err=True)
