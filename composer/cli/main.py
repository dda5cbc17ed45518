"""The `compose-env` command."""

import importlib
import os
from typing import Any

import click

from composer.base.errors import CannotRunError, InputError
lazy from composer.base.wording import nearest
lazy from composer.cli.completion import spec_names
lazy from composer.cli.diagnostics import show_findings
lazy from composer.cli.progress import showing_progress
lazy from composer.spec.builtin import builtin_specs

# Each is the `command` of a module here. Any other first word is a spec to compose.
COMMANDS = {
    "compose": "compose",
    "list": "list_specs",
    "check": "check",
    "preview": "preview",
    "explain": "explain",
    "diff": "diff",
    "import": "import_deployment",
    "upgrade": "upgrade",
    "schema": "schema",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"composer.cli.{COMMANDS[cmd_name]}")
        command: click.Command = module.command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] in COMMANDS:
            return super().resolve_command(ctx, args)
        if not ctx.resilient_parsing:
            _refuse_near_miss(args[0])
        return super().resolve_command(ctx, ["compose", *args])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        items = [*super().shell_complete(ctx, incomplete), *spec_names(incomplete)]
        # A shell drops the names if it is also told to offer files.
        return items or click.Path().shell_complete(ctx, click.Argument(["spec"]), incomplete)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            _require_working_folder()
            with showing_progress():
                return super().invoke(ctx)
        except InputError as error:
            show_findings(error.findings)
            ctx.exit(1)
        except CannotRunError as error:
            click.echo(f"compose-env: {error}", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("compose-env: Interrupted. Nothing was left half-written.", err=True)
            ctx.exit(130)


def _refuse_near_miss(word: str) -> None:
    if not word.isalpha() or word in builtin_specs() or os.path.lexists(word):
        return
    if meant := nearest(word, COMMANDS):
        raise CannotRunError(f"{word} is neither a command nor a spec. Did you mean {meant}?")


def _require_working_folder() -> None:
    try:
        os.getcwd()
    except FileNotFoundError:
        raise CannotRunError("The working folder no longer exists. Change to another.") from None


@click.group(
    "compose-env",
    cls=Commands,
    subcommand_metavar="SPEC | COMMAND [ARGS]...",
    context_settings={"ignore_unknown_options": True, "help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="compose-env")
def main() -> None:
    """Compose and check TripleO/Heat environments, offline.

    \b
      compose-env multinode-k8s > env.yaml
      compose-env check --release train --script deploy.sh

    SPEC is a built-in name or a file; `compose-env compose --help` lists its options.
    Exit 0: fine. Exit 1: the input has errors. Exit 2: could not run.
    """
