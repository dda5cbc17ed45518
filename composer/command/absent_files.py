"""The `--absent` that would stand for an environment which is kept out of git."""

import os
import re
import shlex

from composer.base.wording import listed
from composer.command.model import ABSENT_KINDS, short_path

# The names that TripleO's and Red Hat's guides give such files. They only shape advice.
_USUAL_NAMES = {
    "vips": r"vip.*deployed|deployed.*vip",
    "networks": r"network.*deployed|deployed.*network",
    "nodes": r"(baremetal|node).*deployed|deployed.*(baremetal|node)",
    "images": r"container.*prepare|images",
    "secrets": r"passw|secret|credential|trust.anchor|rhsm|fencing",
}
_MADE_FROM = {"nodes": "-b", "vips": "--vip-file"}


def likely_kind(path: str) -> str | None:
    name = os.path.basename(path).lower()
    return next((kind for kind, usual in _USUAL_NAMES.items() if re.search(usual, name)), None)


def absent_advice(path: str) -> str:
    kind = likely_kind(path)
    option = f"--absent {shlex.quote(f'{short_path(path)}={kind}')}"
    if kind is None:
        return (
            "Correct the path. If the file is kept out of git, say what it holds with "
            f"--absent PATH=KIND: {listed(ABSENT_KINDS, 'or')}."
        )
    if kind in _MADE_FROM:
        return f"If provisioning writes it, add {option}, and its input with {_MADE_FROM[kind]}."
    return f"If it is kept out of git, add {option}"
