"""Options that several commands take, each with its own help."""

from collections.abc import Callable
from typing import Any

import click

from composer.cli.completion import complete_release

type Function = Callable[..., Any]
type Decorator = Callable[[Function], Function]

# Completes as a path. Whoever opens it says what is wrong with it.
PATH = click.Path(readable=False)


def release_option(text: str) -> Decorator:
    return click.option("--release", metavar="NAME", shell_complete=complete_release, help=text)


def templates_option(text: str) -> Decorator:
    return click.option("--templates", metavar="DIR|VERSION", type=PATH, help=text)


def output_option(metavar: str, text: str) -> Decorator:
    return click.option("-o", "--output", metavar=metavar, type=PATH, help=text)


def format_option(*styles: str) -> Decorator:
    """Passed as `style`."""
    choice = click.Choice(styles)
    text = "The output's form."
    return click.option("--format", "style", type=choice, default=styles[0], help=text)


def data_file_options(function: Function) -> Function:
    roles = click.option("-r", "--roles-file", metavar="FILE", type=PATH, help="The roles data.")
    networks = click.option(
        "-n", "--networks-file", metavar="FILE", type=PATH, help="The network data."
    )
    return roles(networks(function))


def provisioning_options(baremetal_text: str, vips_text: str) -> Decorator:
    names = ("-b", "--baremetal-deployment", "baremetal_file")
    baremetal = click.option(*names, metavar="FILE", type=PATH, help=baremetal_text)
    vips = click.option("--vip-file", metavar="FILE", type=PATH, help=vips_text)
    return lambda function: baremetal(vips(function))


def show_secrets_option(function: Function) -> Function:
    """Passed as `show_secrets`."""
    text = "Show every value, even those that may be passwords or keys."
    return click.option("--show-secrets", is_flag=True, help=text)(function)


def map_option(function: Function) -> Function:
    """Passed as `path_map`."""
    text = "Where a folder of the undercloud lies here, as in /home/stack=."
    return click.option(
        "--map", "path_map", metavar="FROM=TO", multiple=True, callback=_mapped_folders, help=text
    )(function)


def _mapped_folders(
    _ctx: click.Context, _param: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    folders = {}
    for pair in pairs:
        there, _, here = pair.partition("=")
        if not (there and here):
            raise click.BadParameter("Write FROM=TO, as in /home/stack=.")
        folders[there] = here
    return folders
