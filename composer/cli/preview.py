"""`compose-env preview`"""

import click

from composer.cli.deployment_options import DeploymentCommand, NamedDeployment
from composer.cli.options import format_option, show_secrets_option
from composer.cli.output import write_result
lazy from composer.api.preview import preview
lazy from composer.report.preview import outputs_as_json, preview_as_json, preview_as_text


@click.command("preview", cls=DeploymentCommand)
@click.option("--host", metavar="NAME", help="Show all that this host will get.")
@click.option("--role", metavar="NAME", help="Show all that the hosts of this role will get.")
@format_option("text", "json")
@click.option("--outputs", is_flag=True, help="Print the stack's outputs instead, as JSON.")
@show_secrets_option
def command(
    deployment: NamedDeployment,
    host: str | None,
    role: str | None,
    style: str,
    outputs: bool,
    show_secrets: bool,
) -> None:
    """Show what each node will get, without Heat.

    \b
      compose-env preview --templates ~/templates -e site.yaml
      compose-env preview --script deploy.sh --host overcloud-controller-0

    The deployment is named as for `compose-env check`, and needs a tree of templates. What only
    the deploy will decide is shown in angle brackets.
    """
    if outputs and (host or role):
        raise click.UsageError("--outputs is about the whole stack. Leave out --host and --role.")
    result = preview(host=host, role=role, show_secrets=show_secrets, **deployment._asdict())
    as_text = preview_as_json if style == "json" else preview_as_text
    write_result((outputs_as_json if outputs else as_text)(result))
