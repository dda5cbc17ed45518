"""`compose-env explain`"""

import click

from composer.cli.deployment_options import DeploymentCommand, NamedDeployment
from composer.cli.options import format_option, show_secrets_option
from composer.cli.output import write_result
lazy from composer.api.explain import explain
lazy from composer.base.findings import errors_in
lazy from composer.cli.diagnostics import show_findings
lazy from composer.report.explanation import explanations_as_json, explanations_as_text


@click.command("explain", cls=DeploymentCommand)
@click.argument("key")
@format_option("text", "json")
@show_secrets_option
@click.pass_context
def command(
    ctx: click.Context, key: str, deployment: NamedDeployment, style: str, show_secrets: bool
) -> None:
    """Show where a parameter, a hiera key or a service's template comes from.

    \b
      compose-env explain NtpServer --release train -e site.yaml
      compose-env explain HAproxy --script deploy.sh

    The deployment is named as for `compose-env check`.
    """
    if key.startswith("-"):
        raise click.UsageError("Give KEY before the deploy's flags.")
    explanations, findings, coverage = explain(
        key, **deployment._asdict(), show_secrets=show_secrets
    )
    written = explanations_as_json if style == "json" else explanations_as_text
    write_result(written(explanations, coverage))
    show_findings(findings)
    ctx.exit(int(bool(errors_in(findings))))
