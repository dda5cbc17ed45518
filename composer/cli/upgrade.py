"""`compose-env upgrade`"""

from typing import Any

import click
from click.shell_completion import CompletionItem

from composer.cli.completion import complete_release
from composer.cli.deployment_options import DeploymentCommand, NamedDeployment
from composer.cli.options import output_option
from composer.cli.output import say
from composer.cli.report_options import finish, report_options
lazy from composer.api.upgrade import upgrade
lazy from composer.base.wording import counted, listed
lazy from composer.report.lines import inert


def _complete_target(ctx: Any, param: Any, incomplete: str) -> list[CompletionItem]:
    releases = [CompletionItem(name) for name in complete_release(ctx, param, incomplete)]
    return releases or [CompletionItem(incomplete, type="dir")]


@click.command("upgrade", cls=DeploymentCommand)
@click.option(
    "--to",
    metavar="RELEASE|DIR",
    required=True,
    shell_complete=_complete_target,
    help="The later release, such as 17.1, or a version or folder of its templates.",
)
@output_option("DIR", "Write your files for the later release here.")
@click.option(
    "--exports",
    metavar="DIR",
    help="With -o: take nodes and addresses from what the undercloud's upgrade exported here.",
)
@report_options
def command(
    deployment: NamedDeployment,
    to: str,
    output: str | None,
    exports: str | None,
    style: str,
    strict: bool,
    notes: bool,
) -> None:
    """Show what breaks or goes dead on a later release.

    \b
      compose-env upgrade --to 17.1 --release 16.2 --script deploy.sh -o upgraded

    The deployment is named as for `compose-env check`, on the release that it runs today.
    For 17 or later, -o also converts its NIC layouts, networks and nodes, and writes a deploy.sh.
    """
    result = upgrade(**deployment._asdict(), to=to, output=output, exports=exports)
    done = set(result.fixed)
    findings = [
        f._replace(fix=f"{f.fix} Done in the copy.") if f in done else f for f in result.findings
    ]
    files, fixes = counted(len(result.written), "file"), counted(len(done), "finding")
    if result.checklist:
        said = (
            f"Wrote {files} to {output}, with {fixes} fixed. {result.checklist} has what remains."
        )
        say(said)
    elif result.written:
        say(f"Copied {files} to {output}, with {fixes} fixed.")
    elif output and not findings:
        say("There is no file of your own to copy.")
    if result.secret_files:
        names = inert(listed(result.secret_files))
        say(f"Keep these out of version control, as they hold secrets: {names}.")
    finish(findings, style=style, strict=strict, notes=notes, coverage=result.coverage)
