"""Files that a script writes before it deploys them."""

import os
from collections.abc import Mapping

from composer.base.findings import Finding
from composer.base.rule import Rule
from composer.base.wording import listed
from composer.command.gaps import UNKNOWN_ARGUMENT
from composer.command.invocation import Writing
from composer.command.model import ABSENT_KINDS, PathArgument, path_within

REWRITTEN_FILE = Rule(
    "rewritten-file",
    "error",
    """The script changes a file before it deploys it, so what is checked is not what is deployed.
    The committed copy of a program's own output, such as a list of images, is a note.""",
    """
      $ compose-env check --release train --script deploy.sh
      # deploy.sh
    - sed -i s/UTC/CET/ site.yaml
      openstack overcloud deploy --templates -e site.yaml
      # site.yaml
      parameter_defaults: {TimeZone: UTC}
    """,
)


def writing_of(
    file: PathArgument, written: Mapping[str, Writing], templates: PathArgument | None
) -> Writing | None:
    """What makes this file, or an absent folder that holds it."""
    path = os.path.abspath(file.path)
    if file.flag == "--templates" or (file.flag.endswith("directory") and os.path.isdir(path)):
        return None
    while path not in written and not os.path.exists(os.path.dirname(path)):
        path = os.path.dirname(path)
    # A copy of the tree that the script makes is taken for the tree, which has the file.
    if templates and path_within(path, os.path.abspath(templates.path)) is not None:
        return None
    return written.get(path)


def written_by_script(file: PathArgument, writing: Writing) -> Finding:
    where = f"{writing.position.file}:{writing.position.line}"
    if not os.path.exists(file.path):
        message = f"{file.path} is written at {where}, so what it holds is not known."
        kinds = listed(ABSENT_KINDS, "or")
        fix = f"Commit a copy, or say what it holds with --absent {file.path}=KIND: {kinds}."
        return UNKNOWN_ARGUMENT.finding(file.position, file.path, message, fix)
    message = f"{file.path} is written again at {where}, and only the copy here is checked."
    if writing.generated:
        fix = "Keep the copy up to date."
        return REWRITTEN_FILE.finding(file.position, file.path, message, fix, "note")
    fix = "Make the change in the file, and not in the script."
    return REWRITTEN_FILE.finding(file.position, file.path, message, fix)
