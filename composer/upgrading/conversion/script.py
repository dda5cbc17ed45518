"""The deploy command for the later release."""

import shlex
from collections.abc import Iterator, Sequence

from composer.base.unknown import holds_unknown
from composer.base.yaml_writer import comment_block
from composer.command.clients import COMMANDS
from composer.deployment.additions import flag_text
from composer.upgrading.move import Move

# The new command gives these itself, or is no plain deploy with them.
_REPLACED = ("--baremetal-deployment", "--deployed-server", "--no-config-download", "--vip-file")


def deploy_script(move: Move, files: Sequence[tuple[str, str]], checklist: str) -> str:
    """`files` are flags with their paths."""
    tree, stack = move.new.catalog.tree, move.old.command.stack
    words = [("--templates", tree.deploy_root), ("--stack", stack), *_kept_flags(move), *files]
    lines = ["openstack overcloud deploy", *map(shlex.join, words), '"$@"']
    header = [
        f"Deploys these files on {move.title}. Work through {checklist} first:",
        "on a running cloud this command comes after the upgrade, and does not replace it.",
    ]
    start = 'set -euo pipefail\ncd "$(dirname "$0")"\n\n'
    return f"#!/bin/bash\n{comment_block(header)}{start}" + " \\\n  ".join(lines) + "\n"


def lost_flags(move: Move) -> list[str]:
    kept = {flag for flag, *_ in _kept_flags(move)}
    return [flag for flag in move.old.command.flags if flag not in (*kept, *_REPLACED)]


def _kept_flags(move: Move) -> Iterator[tuple[str, ...]]:
    command, release = move.old.command, move.new.release
    facts = COMMANDS.row(release.name, release.red_hat)
    refused = (*facts.refused, *facts.conflicts.get("--baremetal-deployment", ()), *_REPLACED)
    for flag in command.flags:
        text = flag_text(command, flag)
        if flag in facts.overcloud_flags and flag not in refused and not holds_unknown(text):
            if text:
                yield flag, text
            elif not facts.overcloud_flags[flag]:
                yield (flag,)
