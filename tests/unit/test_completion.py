import pytest
from click.testing import CliRunner

from composer.cli.main import main


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("k8s-", ["plain,k8s-external-lb", "plain,k8s-ha"]),
        ("up", ["plain,upgrade"]),
        ("./si", ["file,./si"]),
        ("k8s --release w", ["plain,wallaby"]),
        ("k8s --release 17.", ["plain,17.0", "plain,17.1"]),
        ("k8s --emit hap", ["plain,haproxy"]),
        ("diff k8s k8s-h", ["plain,k8s-ha"]),
        ("upgrade --to z", ["plain,zed"]),
        ("schema en", ["plain,environment"]),
    ],
)
def test_what_bash_is_offered(line, offered):
    variables = {
        "_COMPOSE_ENV_COMPLETE": "bash_complete",
        "COMP_WORDS": f"compose-env {line}",
        "COMP_CWORD": str(len(line.split())),
    }
    result = CliRunner().invoke(main, env=variables, prog_name="compose-env")
    assert result.stdout.split() == offered
