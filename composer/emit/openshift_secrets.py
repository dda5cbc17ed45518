"""The part of deploy.sh that hands OpenShift's passwords from the environment to the deploy."""

from __future__ import annotations

import re
import shlex
from typing import Any

from composer.base.wording import listed
from composer.base.yaml_writer import dump
from composer.cluster.model import Cluster
from composer.cluster.openshift.model import OpenShiftCluster
from composer.cluster.openshift.secrets import secrets_in, with_secrets
from composer.emit.needs import cannot_emit
from composer.emit.openshift_settings import GLOBAL_VARIABLES, global_variables
from composer.spec.openshift import SECTION

# These releases merge maps deeply, so the file adds to the variables in env.yaml.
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


def script_lines(cluster: Cluster, openshift: OpenShiftCluster) -> str:
    """Empty if the deploy needs no password."""
    variables = _secret_variables(cluster, openshift)
    if not variables:
        return ""
    mark = "SECRET"
    while mark in dump(variables):
        mark += "X"
    marked = with_secrets(variables, lambda _, name: f"{mark}-{name}-{mark}")
    text = dump({"parameter_defaults": {GLOBAL_VARIABLES: marked}})
    pieces = re.split(rf"{mark}-(\w+)-{mark}", text)
    words = (
        f"\"'${{{piece}//$q/$q$q}}'\"" if index % 2 else shlex.quote(piece)
        for index, piece in enumerate(pieces)
    )
    return _SCRIPT.format(names=" ".join(dict.fromkeys(pieces[1::2])), words="".join(words))


def require_no_secrets(cluster: Cluster, openshift: OpenShiftCluster) -> None:
    """An environment file alone would leave them out without a word."""
    secrets = list(secrets_in(_secret_variables(cluster, openshift)))
    if secrets:
        names = listed(dict.fromkeys(secret.name for secret in secrets))
        message = f"An environment file cannot read {names} at deploy time."
        path = (SECTION, "vars", *secrets[0].path)
        raise cannot_emit(cluster, path, message, "Use -o DIR, whose deploy.sh does.")


def _secret_variables(cluster: Cluster, openshift: OpenShiftCluster) -> dict[str, Any]:
    variables = global_variables(cluster, openshift)
    return {name: value for name, value in variables.items() if any(secrets_in(value))}
