"""Real Heat on the other built-in specs, on sites' own files, and on the portable folder."""

import itertools
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import composer
from composer.templates.releases import RELEASES
from tests.heat import composed, harness
from tests.sampling import sampled

PROJECT = Path(__file__).parents[2]
# test_openshift.py has the others, which only some releases can deploy.
BUILT_IN = sorted(
    path.stem for path in PROJECT.glob("roles_data/*.yaml") if not path.stem.startswith("openshift")
)

SITE_SPEC = """
extends: k8s
roles:
  Edge:
    from: Compute
    count: 2
    add: [Kubernetes::Master]
firewall:
  node exporter: {roles: [Edge], ports: [9100], sources: [198.51.100.0/24, "2001:db8::/64"]}
  syslog: {roles: [Compute], ports: [514], protocol: udp}
"""
SITE_RULE = "300 backup agent"
EXTRA_FIREWALL_RULES = f"{{{SITE_RULE}: {{proto: tcp, dport: [9102]}}}}"


@pytest.mark.parametrize("spec", BUILT_IN)
def test_heat_accepts_each_built_in_spec_on_queens(rendered, tmp_path, spec):
    # tests/deploy/test_built_in_deploys.py has the releases whose client runs here.
    tree = rendered("queens")
    assert harness.validate(tree, composed.environment_files(tree, tmp_path, spec)) is None


@pytest.mark.parametrize(
    "release", sampled(["train", "ussuri", "wallaby", "zed"], ["train", "zed"])
)
def test_a_specs_rules_and_a_sites_rules_live_side_by_side(rendered, tmp_path, release):
    spec, roles, site = (tmp_path / name for name in ("spec.yaml", "roles.yaml", "site.yaml"))
    spec.write_text(SITE_SPEC)
    roles.write_text(composer.compose(spec, release=release).emit("roles-data"))
    by_puppet = RELEASES[release].nodes.firewall == "puppet"
    site.write_text(
        f"parameter_defaults: {{ExtraConfig: {{'tripleo::firewall::firewall_rules': "
        f"{EXTRA_FIREWALL_RULES}}}}}"
        if by_puppet
        else f"parameter_defaults: {{ExtraFirewallRules: {EXTRA_FIREWALL_RULES}}}"
    )
    tree = rendered(release, roles_file=roles)
    *before, ours = composed.environment_files(tree, tmp_path, spec, roles_file=roles)
    # On both sides of ours, either of which would lose one set if they shared a parameter.
    for files in ([*before, site, ours], [*before, ours, site]):
        role_data = harness.create_chains(tree, files, ["Controller", "Compute", "Edge"])
        rules = {
            role: composed.firewall_rules(tree.release, data) for role, data in role_data.items()
        }
        assert {role: composed.openings(rules[role], "role_firewall") for role in rules} == {
            "Controller": set(),
            "Compute": {("udp", 514, None)},
            "Edge": {("tcp", 9100, "198.51.100.0/24"), ("tcp", 9100, "2001:db8::/64")},
        }
        if by_puppet:
            # ExtraConfig goes to the hosts directly, not through the chains.
            extra = harness.merged_environment(tree, files)["parameter_defaults"]["ExtraConfig"]
            assert list(extra["tripleo::firewall::firewall_rules"]) == [SITE_RULE]
        else:
            assert all(rules[role][SITE_RULE]["dport"] == [9102] for role in rules)

    # TripleO runs the tasks of two roles once only if they are equal.
    assert "kubernetes_master" in role_data["Edge"]["service_names"]
    tasks = [role_data[role]["external_deploy_tasks"] for role in ("Controller", "Edge")]
    assert tasks[0] == tasks[1] != []


@pytest.mark.parametrize(
    ("release", "stock_file", "plugin"),
    [
        ("queens", "environments/neutron-ml2-ovn-ha.yaml", "neutron_plugin_ml2_ovn"),
        ("train", "environments/services/neutron-ovs.yaml", "neutron_plugin_ml2"),
    ],
)
def test_a_stock_file_after_ours_still_turns_its_services_on(
    rendered, tmp_path, release, stock_file, plugin
):
    tree = rendered(release)
    spec = tmp_path / "spec.yaml"
    spec.write_text(
        "roles: {Controller: {services: [NeutronCorePlugin, Sshd]}, Compute: {services: [Sshd]}}"
    )
    role_data = composed.chains(tree, tmp_path, spec, ["Controller"], after=[stock_file])
    assert set(role_data["Controller"]["service_names"]) == {plugin, "sshd"}


def deploy_arguments(script, tmp_path):
    """The working folder and arguments that a deploy script gives to `openstack`."""
    programs = tmp_path / "bin"
    programs.mkdir()
    (programs / "openstack").write_text('#!/bin/sh\nprintf "%s\\n" "$PWD" "$@"\n')
    (programs / "openstack").chmod(0o755)
    search_path = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    folder, *words = subprocess.check_output([script], env=search_path, text=True).splitlines()
    return Path(folder), list(itertools.pairwise(words))


@pytest.mark.parametrize("release", ["queens", "wallaby"])
def test_the_folder_works_after_it_is_moved(tmp_path, release):
    home = tmp_path / "home"
    home.mkdir()
    (home / "spec.yaml").write_text(
        SITE_SPEC + "registry: {OS::TripleO::Services::Sshd: ./own-sshd.yaml}"
    )
    (home / "own-sshd.yaml").write_text(
        (PROJECT / "environments/services/role-firewall.yaml")
        .read_text()
        .partition("resources:")[0]
        + "outputs: {role_data: {value: {service_name: own_sshd}}}"
    )
    templates = tmp_path / "templates"
    composer.compose(home / "spec.yaml", release=release, templates_path=templates).write(
        str(home / "out")
    )
    moved = (home / "out").rename(tmp_path / "moved here")
    shutil.rmtree(home)
    for file in filter(Path.is_file, moved.rglob("*")):
        assert str(PROJECT) not in file.read_text(), file

    folder, arguments = deploy_arguments(moved / "deploy.sh", tmp_path)
    assert ("--templates", str(templates)) in arguments
    tree = harness.render(RELEASES[release], templates, roles_file=folder / dict(arguments)["-r"])
    files = [folder / name for flag, name in arguments if flag == "-e"]
    edge = harness.create_chains(tree, files, ["Edge"])["Edge"]
    assert {"own_sshd", "kubernetes_master", "role_firewall"} <= set(edge["service_names"])
    rules = composed.firewall_rules(tree.release, edge)
    assert ("tcp", 6443, None) in composed.openings(rules, "kubernetes_master")
