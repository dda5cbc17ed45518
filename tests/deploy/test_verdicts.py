"""`check` gives seeded commands the verdict that the real client, provisioning and Heat give."""

import random

import pytest

import composer
from composer.base.findings import errors_in
from tests.deploy import seeded
from tests.deploy.harness import RELEASES
from tests.sampling import sampled

COMMANDS = [(release, seed) for release in RELEASES for seed in range(36)]
# Errors for what the real code lets through: Zed completes a stack with empty addresses.
LET_THROUGH = {"missing-vip", "no-ports"}


def verdicts(undercloud, site, folder):
    """Why the real code refuses, if it does, and our errors."""
    arguments = site.write(folder)
    outcome = undercloud(site.release).deploy(folder, arguments, until="creation")
    script = folder / "deploy.sh"
    script.write_text(f"cd /home/stack\nopenstack overcloud deploy {' '.join(arguments)}\n")
    findings = composer.check(
        script=script, release=site.release, templates=site.tree, path_map={"/home/stack": folder}
    )
    assert [finding for finding in findings if finding.rule == "rule-crashed"] == []
    return outcome.refusal or outcome.output_errors, errors_in(findings)


@pytest.mark.parametrize("release", RELEASES)
def test_both_accept_the_site_before_it_is_changed(undercloud, tmp_path, release):
    site = seeded.Site(release, random.Random(), stock_roles=False)
    assert verdicts(undercloud, site, tmp_path) == ({}, [])


@pytest.mark.parametrize(
    ("release", "seed"),
    [
        pytest.param(release, seed, id=f"{release}-{seed}-{seeded.kind_of(release, seed).__name__}")
        for release, seed in sampled(COMMANDS, 13)
    ],
)
def test_check_agrees(undercloud, tmp_path, release, seed):
    refusal, errors = verdicts(undercloud, seeded.draw(release, seed), tmp_path)
    if refusal:
        assert errors, refusal
    else:
        assert [error for error in errors if error.rule not in LET_THROUGH] == []
