"""`check --quick` against Heat's validation and heatclient, on damaged templates and environments.

Wallaby and Zed send Heat more than the files named: tests/deploy/test_verdicts.py has those.
"""

import pytest

import composer
from composer.base.findings import errors_in
from composer.base.rule import every_rule
from composer.templates.folder import FolderTree
from tests.heat import harness, mutations
from tests.sampling import sampled
from tools.upstream import source_of

# The sample has each kind of mutation once on each release.
SEEDS = sampled(range(160), range(len(mutations.KINDS) * len(mutations.RELEASE_NAMES)))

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
_AFTER_HEAT = tuple(
    f"composer.checks.{family}"
    for family in ("client", "features", "firewall", "hiera", "networks", "nics", "services")
)
LATER_FAILURE = {
    "invalid-value",
    "missing-parameter",
    "refused-mapping",
    "template-value",
    "undefined-reference",
    *(name for name, rule in every_rule().items() if rule.module.startswith(_AFTER_HEAT)),
} - {"unmapped-service"}


def verdicts(tree, environments, folder):
    """Heat's refusal, if any, and our errors. We are given the tree as it was before rendering."""
    stand_ins = folder / "stand-ins.yaml"
    stand_ins.write_text(mutations.STAND_INS)
    pristine = source_of("tripleo-heat-templates", tree.release.name)
    _base_registry, *from_plan = FolderTree(str(pristine)).plan_environments
    words = ["--templates", tree.path, *(word for path in environments for word in ("-e", path))]
    findings = composer.check(words, templates=pristine, quick=True, files_only=True)
    return harness.validate(tree, [*from_plan, stand_ins, *environments]), errors_in(findings)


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
