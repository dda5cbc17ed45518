"""`compose-env import`"""

import click

from composer.cli.deployment_options import DeploymentCommand, NamedDeployment
from composer.cli.options import output_option, show_secrets_option
from composer.cli.output import say, write_result
lazy from composer.api.import_deployment import import_deployment
lazy from composer.base.wording import counted, listed
lazy from composer.command.model import short_path
lazy from composer.report.lines import inert


@click.command("import", cls=DeploymentCommand)
@output_option("FILE", "Save the spec in this new file, with paths relative to it.")
@show_secrets_option
def command(deployment: NamedDeployment, output: str | None, show_secrets: bool) -> None:
    """Turn a deployment into a role spec with the same effect.

    \b
      compose-env import --script deploy.sh -o site.yaml

    The deployment is named as for `compose-env check`. Files with secrets stay as -e files.
    """
    text, secret_files, dropped, coverage = import_deployment(
        **deployment._asdict(), output=output, show_secrets=show_secrets
    )
    if output is None:
        write_result(text)
    else:
        say(f"Wrote {output}. Its header says how to compose it.")
    if secret_files:
        files = inert(listed(map(short_path, secret_files)))
        say(f"Secrets were not copied. These stay as -e files: {files}.")
    if dropped:
        settings = counted(len(dropped), "setting")
        say(f"Left out {settings} that nothing reads: see the spec's header.")
    say(coverage.text(), nl=False)
