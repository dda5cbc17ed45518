"""The portable folder that `-o` writes."""

from __future__ import annotations

from collections.abc import Sequence

from composer.base.files import read_file
from composer.base.folder import File
from composer.base.yaml_writer import comment_block, plain
from composer.deployment.layer import DEFAULTS
from composer.emit import companions, environment, roles_data
from composer.emit.layout import ROLES_FILE, Layout
from composer.spec.entries import COMPOSED_FILE, Entry
from composer.spec.resolve import Plan

DEPLOY_SCRIPT = "deploy.sh"


def deploy_files(
    plan: Plan, entries: Sequence[Entry], tree_path: str, preamble: str
) -> dict[str, File]:
    """The environment, all that it needs, and the script that runs `preamble` and deploys it."""
    copies = companions.copies(plan.before, entries)
    layout = Layout(plan, tree_path, copies)
    layers = [layer.location.path for layer in plan.before.layers if not layer.location.in_tree]
    needs = [path for path in (*layers, *companions.named_files(entries)) if path not in copies]
    users = [
        e
        for e in entries
        if e.section == DEFAULTS and e.key in plan.spec.data.get("parameters", ())
    ]
    private = any(companions.is_secret(plan.before, e.key, plain(e.value)) for e in users)
    text = environment.render(plan, entries, layout, needs)
    files = {name: File(read_file(path)) for path, name in copies.items()}
    files[COMPOSED_FILE] = File(text.encode(), 0o600 if private else 0o666)
    files[DEPLOY_SCRIPT] = File(_script(plan, layout, preamble).encode(), 0o777)
    if plan.missing_roles:
        files[ROLES_FILE] = File(roles_data.render(plan).encode())
    return files


def _script(plan: Plan, layout: Layout, preamble: str) -> str:
    header = comment_block([*environment.title(plan), "Arguments are passed on to the deploy."])
    command = "\n".join(layout.command())
    return f'#!/bin/bash\n{header}set -eu\ncd "$(dirname "$0")"\n{preamble}{command} \\\n  "$@"\n'
