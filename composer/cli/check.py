"""`compose-env check`"""

import click

from composer.cli.deployment_options import DeploymentCommand, NamedDeployment
from composer.cli.output import say
from composer.cli.report_options import finish, report_options
lazy from composer.api.check import review
lazy from composer.base.wording import counted


@click.command("check", cls=DeploymentCommand)
@report_options
@click.option("--quick", is_flag=True, help="Do not evaluate the stock templates.")
@click.option("--baseline", metavar="FILE", help="Report only what this file does not accept.")
@click.option("--write-baseline", metavar="FILE", help="Accept today's findings in this file.")
def command(
    deployment: NamedDeployment,
    style: str,
    strict: bool,
    notes: bool,
    quick: bool,
    baseline: str | None,
    write_baseline: str | None,
) -> None:
    """Check a deploy command or script, offline.

    \b
      compose-env check --release train -r roles_data.yaml -e site.yaml
      compose-env check --release 16.2 --script deploy.sh --map /home/stack=.

    Every flag of `openstack overcloud deploy` is accepted. These decide what is checked:
    --templates [DIR], -e FILE, -r FILE, -n FILE, --environment-directory DIR, --answers-file FILE
    and --stack NAME.
    """
    result = review(**deployment._asdict(), quick=quick)
    if write_baseline:
        count = result.accept(write_baseline)
        say(f"{write_baseline} now accepts {counted(count, 'finding')}.")
    findings = result.beyond(write_baseline or baseline)
    finish(findings, style=style, strict=strict, notes=notes, coverage=result.coverage)
