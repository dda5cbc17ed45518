"""`compose-env explain`"""

from __future__ import annotations

import click

from composer.cli.deployment_options import DeploymentCommand, NamedDeployment
from composer.cli.options import format_option
from composer.cli.output import write_result


@click.command("explain", cls=DeploymentCommand)
@click.argument("key")
@format_option("text", "json")
@click.pass_context
def command(ctx: click.Context, key: str, deployment: NamedDeployment, style: str) -> None:
    """Show where a parameter's value or a service's template comes from.

    \b
      compose-env explain NtpServer --release train -e site.yaml
      compose-env explain HAproxy --script deploy.sh

    The deployment is named as for `compose-env check`.
    """
    if key.startswith("-"):
        raise click.UsageError("Give KEY before the deploy's flags.")
    from composer.api.explain import explain
    from composer.base.findings import errors_in
    from composer.cli.diagnostics import show_findings
    from composer.report.explanation import explanations_as_json, explanations_as_text

    explanations, findings = explain(key, **deployment._asdict())
    write_result((explanations_as_json if style == "json" else explanations_as_text)(explanations))
    show_findings(findings)
    ctx.exit(int(bool(errors_in(findings))))
