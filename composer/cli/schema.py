"""`compose-env schema`"""

import json
from typing import Any

import click

from composer.cli.options import data_file_options, release_option, templates_option
from composer.cli.output import write_result
lazy from composer.api.schema import schema


@click.command("schema")
@click.argument(
    "kind", type=click.Choice(["spec", "environment", "roles", "networks", "baremetal", "vips"])
)
@release_option("Add this release's services and parameters. Needs no templates.")
@templates_option("Add those of this template tree.")
@data_file_options
def command(kind: str, **options: Any) -> None:
    """Print a JSON Schema, for an editor or a validator."""
    write_result(json.dumps(schema(kind, **options), indent=2) + "\n")
