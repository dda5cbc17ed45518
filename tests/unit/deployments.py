"""Writes a deployment's files to a folder and checks it.

    findings = check(tmp_path, "parameter_defaults: {NtpServr: a}", release="queens")
    assert brief(findings) == [("unknown-parameter", "error", "1.yaml:1:22")]

Environments given as text are saved as 1.yaml, 2.yaml and so on, by their place in the order.
"""

import contextlib
import os
import textwrap

from composer.base.findings import Position
from composer.checks.engine import RULE_CRASHED, run_rules
from composer.command.model import COMMAND_LINE, DeployCommand, PathArgument
from composer.deployment.load import load_deployment
from composer.templates.releases import INSTALLED_TREE


class Named(str):
    """An environment given by its path: absolute, or relative to the test's folder."""


def stock(path):
    """A file of the tree, such as stock("environments/docker-ha.yaml")."""
    return Named(f"{INSTALLED_TREE}/{path}")


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def load(
    folder,
    *environments,
    release="train",
    roles=None,
    networks=None,
    files=None,
    templates=None,
    **command,
):
    """`roles` and `networks` are text or Named; `files` maps the names of other files to text.

    Other arguments, such as `flags` and `stack`, go to the DeployCommand.
    """

    def argument(name, text):
        if text is None:
            return None
        path = folder / text if isinstance(text, Named) else write(folder, name, text)
        return PathArgument(str(path), Position(COMMAND_LINE))

    for name, text in (files or {}).items():
        write(folder, name, text)
    whole = DeployCommand(
        environments=tuple(argument(f"{n}.yaml", text) for n, text in enumerate(environments, 1)),
        roles_file=argument("roles.yaml", roles),
        networks_file=argument("networks.yaml", networks),
        **command,
    )
    return load_deployment(whole, templates=templates, release=release)


def check(folder, *environments, notes=False, only=None, **options):
    """The findings, with `folder` as the working folder. Fails if any rule crashed.

    Notes are left out unless asked for. `only` keeps the findings of one rule, notes included.
    """
    with contextlib.chdir(folder):
        findings = run_rules(load(folder, *environments, **options))
    assert not [finding for finding in findings if finding.rule == RULE_CRASHED.id]
    if only:
        return [finding for finding in findings if finding.rule == only]
    return [finding for finding in findings if notes or finding.severity != "note"]


def brief(findings):
    """(rule, severity, "name:line:column") for each finding."""
    return [(f.rule, f.severity, os.path.basename(str(f.position))) for f in findings]


def said(findings):
    """The cause and fix of each finding."""
    return [f"{finding.message} {finding.fix}" for finding in findings]
