"""Commands that take a DEPLOYMENT: the flags of `openstack overcloud deploy`, or a script."""

from __future__ import annotations

from typing import Any, NamedTuple

import click

from composer.cli.completion import complete_file
from composer.cli.options import map_option, release_option


class NamedDeployment(NamedTuple):
    """The arguments of `composer.api.inputs.read_inputs` and its kin."""

    arguments: tuple[str, ...]
    script: str | None
    release: str | None
    path_map: dict[str, str]


class DeploymentCommand(click.Command):
    """Adds the options that name a deployment, and passes them on as `deployment`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        own, self.params = self.params, []
        script = "A shell script that runs the deploy. It is read, never run."
        click.option("--script", metavar="FILE", shell_complete=complete_file, help=script)(self)
        release_option(
            "The release, such as train or 16.2. Without --templates DIR, its official templates "
            "are used."
        )(self)
        map_option(self)
        self.params += own
        self.params.append(
            click.Argument(
                ["arguments"],
                nargs=-1,
                type=click.UNPROCESSED,
                metavar="[DEPLOY FLAGS]",
                shell_complete=complete_file,
            )
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Keeps the deploy's flags from click, which would find its own -h in -e/home/a.yaml."""
        if ctx.resilient_parsing:
            # A line that is being completed is not whole yet.
            ctx.ignore_unknown_options = True
            return super().parse_args(ctx, args)
        options = {
            name: param
            for param in self.get_params(ctx)
            if isinstance(param, click.Option)
            for name in (*param.opts, *param.secondary_opts)
        }
        own: list[str] = []
        others: list[str] = []
        words = iter(args)
        for word in words:
            name, equals, _ = word.partition("=")
            if word == "--":
                others += words
            elif name not in options:
                _refuse_near_miss(name, list(options), ctx)
                others.append(word)
            elif equals or options[name].is_flag:
                own.append(word)
            elif (value := next(words, None)) is None:
                raise click.BadOptionUsage(name, f"Option '{name}' requires an argument.", ctx)
            else:
                own += [word, value]
        left = super().parse_args(ctx, [*own, "--", *others])
        given = (ctx.params.pop(field) for field in NamedDeployment._fields)
        ctx.params["deployment"] = NamedDeployment(*given)
        return left


def _refuse_near_miss(name: str, own: list[str], ctx: click.Context) -> None:
    """A misspelt --strict or --script would otherwise pass as a vendor's flag."""
    if not name.startswith("--"):
        return
    from composer.base.wording import nearest
    from composer.command.flags import LONG_FLAGS, flags_starting

    meant = None if flags_starting(name) else nearest(name, [*own, *LONG_FLAGS])
    if meant in own:
        raise click.NoSuchOption(name, possibilities=[meant], ctx=ctx)
