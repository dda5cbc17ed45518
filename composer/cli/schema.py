"""`compose-env schema`"""

from __future__ import annotations

import json
from typing import Any

import click

from composer.cli.completion import complete_release
from composer.cli.output import write_result

_PATH = click.Path(readable=False)


@click.command("schema")
@click.argument("kind", type=click.Choice(["spec", "environment", "roles", "networks"]))
@click.option(
    "--release",
    metavar="NAME",
    shell_complete=complete_release,
    help="Add this release's services and parameters. Needs no templates.",
)
@click.option("--templates", metavar="DIR", type=_PATH, help="Add those of this template tree.")
@click.option("-r", "--roles-file", metavar="FILE", type=_PATH, help="Add these roles' parameters.")
@click.option(
    "-n", "--networks-file", metavar="FILE", type=_PATH, help="Add these networks' parameters."
)
def command(kind: str, **options: Any) -> None:
    """Print a JSON Schema, for an editor or a validator."""
    from composer.api.schema import schema

    write_result(json.dumps(schema(kind, **options), indent=2) + "\n")
