"""`compose-env list`."""

import click

from composer.cli.output import write_result
from composer.templates.releases import RELEASES, Release
lazy from composer.api.list_specs import list_specs


@click.command("list")
def command() -> None:
    """List the built-in specs, service groups and releases."""
    specs, groups = list_specs()
    releases = {name: _described(release) for name, release in RELEASES.items()}
    page = click.HelpFormatter(width=120)
    for title, rows in (("Specs", specs), ("Service groups", groups), ("Releases", releases)):
        with page.section(title):
            page.write_dl(list(rows.items()))
    write_result(page.getvalue())


def _described(release: Release) -> str:
    text = f"The branch's last commit; its last published version is {release.version}"
    numbers = ", ".join(release.red_hat_numbers)
    return f"{text}. Red Hat OpenStack: {numbers}" if numbers else text
