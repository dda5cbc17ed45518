"""Commands that take a DEPLOYMENT: the flags of `openstack overcloud deploy`, or a script."""

from collections.abc import Callable
from typing import Any

import click

from composer.base.record import Record
from composer.cli.completion import complete_file
from composer.cli.options import PATH, Function, map_option, release_option
lazy from composer.base.wording import nearest
lazy from composer.command.clients import every_flag, meanings


class NamedDeployment(Record):
    """The arguments of `composer.api.inputs.read_inputs` and its kin."""

    arguments: tuple[str, ...]
    script: str | None
    release: str | None
    path_map: dict[str, str]
    variables: dict[str, str]
    absent: dict[str, str]
    undercloud_conf: str | None
    files_only: bool


def outside_options(function: Function) -> Function:
    """What a checkout cannot say of itself. Passed under the names of `DeploymentOptions`."""
    options = [
        click.option(
            "--var",
            "variables",
            metavar="NAME=VALUE",
            multiple=True,
            callback=_pairs(str.partition, "SITE=prod"),
            help="A variable that the script takes from outside; 1 is its first argument.",
        ),
        click.option(
            "--absent",
            metavar="PATH=KIND",
            multiple=True,
            callback=_pairs(str.rpartition, "passwords.yaml=secrets"),
            help="A file that is kept out of git, and what it holds: secrets, images, or the "
            "networks, vips or nodes of an earlier provisioning step. A script that deploys "
            "nothing is a helper.",
        ),
        click.option(
            "--undercloud-conf",
            metavar="FILE",
            type=PATH,
            help="The undercloud.conf that gives the control plane's subnets.",
        ),
        click.option(
            "--files-only", is_flag=True, help="Judge the files on their own, not as a deploy."
        ),
    ]
    # Click lists a function's options last first, and a command's as they come.
    for option in options if isinstance(function, click.Command) else options[::-1]:
        option(function)
    return function


def _pairs(
    split: Callable[[str, str], tuple[str, str, str]], example: str
) -> Callable[[click.Context, click.Parameter, tuple[str, ...]], dict[str, str]]:
    def read(_ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
        parts = [split(pair, "=") for pair in given]
        if not all(name and equals for name, equals, _ in parts):
            raise click.BadParameter(f"Write {param.metavar}, as in {example}.")
        return {name: value for name, _, value in parts}

    return read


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
        outside_options(self)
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
    flags = every_flag()
    meant = None if meanings(name, flags) else nearest(name, [*own, *flags])
    if meant in own:
        raise click.NoSuchOption(name, possibilities=[meant], ctx=ctx)
