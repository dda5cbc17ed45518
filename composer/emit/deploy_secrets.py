"""The part of deploy.sh that hands a cluster's passwords from the environment to the deploy."""

import re
from typing import Any
lazy import shlex

from composer.base.wording import listed
from composer.base.yaml_writer import dump
from composer.cluster.model import Cluster
from composer.cluster.secrets import ENVIRONMENT, secret_names, secrets_in, with_secrets
from composer.deployment.layer import DEFAULTS
lazy from composer.emit.needs import cannot_emit
lazy from composer.emit.openshift_settings import GLOBAL_VARIABLES, global_variables

_SCRIPT = """\
# Passwords go from the environment into a private file that lasts as long as the deploy.
for name in {names}; do
  case ${{!name:-}} in
    '') echo "Set $name in the environment." >&2; exit 1 ;;
    *[[:cntrl:]]* | *'{{{{'* | *'{{%'* | *'{{#'*)
      echo "$name holds a control character, or what the deploy would run as Jinja." >&2; exit 1 ;;
  esac
done
secrets=$(mktemp --suffix=.yaml)
trap 'rm -f "$secrets"' EXIT
q="'"
printf %s {words} > "$secrets"
set -- -e "$secrets" "$@"
"""


def script_lines(cluster: Cluster) -> str:
    """Empty if the deploy needs no password."""
    parameters = _secret_parameters(cluster)
    if not parameters:
        return ""
    mark = "SECRET"
    while mark in dump(parameters):
        mark += "X"
    marked = with_secrets(parameters, lambda _, name: f"{mark}-{name}-{mark}")
    text = dump({DEFAULTS: marked})
    pieces = re.split(rf"{mark}-(\w+)-{mark}", text)
    words = (
        f"\"'${{{piece}//$q/$q$q}}'\"" if index % 2 else shlex.quote(piece)
        for index, piece in enumerate(pieces)
    )
    return _SCRIPT.format(names=" ".join(dict.fromkeys(pieces[1::2])), words="".join(words))


def require_no_secrets(cluster: Cluster) -> None:
    """An environment file alone would leave them out without a word."""
    if names := secret_names(_secret_parameters(cluster), ENVIRONMENT):
        section = "openshift" if cluster.openshift else "kubernetes"
        written = secrets_in(cluster.spec.source.data.get(section))
        path = next((each.path for each in written if each.store == ENVIRONMENT), ("vars",))
        message = f"An environment file cannot read {listed(names)} at deploy time."
        raise cannot_emit(cluster, (section, *path), message, "Use -o DIR, whose deploy.sh does.")


def _secret_parameters(cluster: Cluster) -> dict[str, Any]:
    if cluster.openshift:
        # Its releases merge maps deeply, so these add to the variables in env.yaml.
        variables = global_variables(cluster, cluster.openshift).items()
        parameter = GLOBAL_VARIABLES
        secrets = {name: value for name, value in variables if any(secrets_in(value))}
    else:
        names = (
            secret_names(cluster.kubespray.all_variables, ENVIRONMENT) if cluster.kubespray else []
        )
        parameter, secrets = "KubespraySecrets", {name: {ENVIRONMENT: name} for name in names}
    return {parameter: secrets} if secrets else {}
