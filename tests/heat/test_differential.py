"""`check` against real Heat and heatclient, on damaged deployments.

By default each kind of mutation runs once on each release. MUTATIONS=320 runs that many seeds.
"""

import os

import pytest
from composer.checks.registry import FAMILIES

from composer.base.findings import Position, errors_in
from composer.checks.engine import run_rules
from composer.command.model import COMMAND_LINE, DeployCommand, PathArgument
from composer.deployment.load import load_deployment
from composer.templates.official import official_tree
from tests.heat import harness, mutations

SEEDS = range(int(os.environ.get("MUTATIONS", len(mutations.KINDS) * len(mutations.RELEASE_NAMES))))

LOST_SETTING = {
    "absent-role",
    "changed-scalar",
    "ignored-strategy",
    "misplaced-parameter",
    "repeated-key",
    "unknown-parameter",
    "unused-mapping",
    "wildcard-mapping",
    "wiped-map",
    "wrong-section",
}
# Heat reads a nested template's values and references only when it creates that stack. The
# harness has neither TripleO's own client nor nodes, where services and addresses come to matter.
LATER_FAILURE = {
    "invalid-value",
    "missing-parameter",
    "refused-mapping",
    "template-value",
    "undefined-reference",
    *(rule.id for family in ("Services", "Networks", "Firewall") for rule in FAMILIES[family]),
} - {"unmapped-service"}


def verdicts(tree, environments, folder):
    """Heat's refusal, if any, and our errors. We are given the tree as it was before rendering."""
    stand_ins = folder / "stand-ins.yaml"
    stand_ins.write_text(mutations.STAND_INS)
    at = Position(COMMAND_LINE)
    arguments = tuple(PathArgument(path, at) for path in environments)
    command = DeployCommand(templates=PathArgument(tree.path, at), environments=arguments)
    pristine = str(official_tree(tree.release))
    deployment = load_deployment(command, templates=pristine, release=tree.release.name)
    return harness.validate(tree, [stand_ins, *environments]), errors_in(run_rules(deployment))


@pytest.mark.parametrize("release", mutations.RELEASE_NAMES)
def test_both_accept_the_site_before_it_is_damaged(rendered, tmp_path, release):
    tree = rendered(release)
    assert verdicts(tree, mutations.intact_site(tree.path, tmp_path), tmp_path) == (None, [])


@pytest.mark.parametrize("seed", SEEDS)
def test_errors_agree_with_heat(rendered, tmp_path, seed):
    tree = rendered(mutations.release_of(seed))
    mutant = mutations.mutate(seed, tree.path, tmp_path)
    refusal, errors = verdicts(tree, mutant.environments, tmp_path)
    assert [error for error in errors if error.rule == "rule-crashed"] == []
    if refusal:
        assert errors, f"{mutant.kind}: {refusal}"
    else:
        assert [error for error in errors if error.rule not in LOST_SETTING | LATER_FAILURE] == []
