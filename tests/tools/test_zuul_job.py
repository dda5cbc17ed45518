"""Zuul's own parsers load the job and its nodeset."""

import json
import re
from types import SimpleNamespace

import pytest
from zuul import configloader, model

import composer
from tests.cluster_specs import KUBERNETES_SPECS, composed, role


def loaded(composition):
    source = model.SourceContext("example/site", "site", "git", "main", "zuul.yaml")
    first, second = configloader.safe_load_yaml(composition.emit("zuul"), source)
    context = configloader.ParseContext(SimpleNamespace(connections={}), None, None, None)
    # In a scheduler, this asks the tenant which branches the file's project has.
    context.getImpliedBranches = lambda source: None
    nodeset = context.nodeset_parser.fromYaml(first["nodeset"])
    job = context.job_parser.fromYaml(second["job"])
    assert not context.error_list
    assert job.nodeset == nodeset.name
    return nodeset, job


@pytest.mark.parametrize("name", KUBERNETES_SPECS)
def test_built_in_specs(name):
    nodeset, job = loaded(composer.compose(name, release="wallaby"))
    assert job.name == f"{name}-wallaby"
    assert len(nodeset.getNodes()) == 1 + sum(job.variables["overcloud_roles"].values())
    assert {node.label for node in nodeset.getNodes()} == {"centos-9-stream"}


def test_a_host_may_be_called_undercloud(tmp_path):
    spec = {"release": "train", "roles": {"Controller": role(hosts={"undercloud": "192.0.2.11"})}}
    spec.update(provisioning="preprovisioned", networks={"ctlplane": {"cidr": "192.0.2.0/24"}})
    nodeset, _ = loaded(composed(tmp_path, spec))
    assert {group.name: group.nodes for group in nodeset.getGroups()} == {
        "switch": ["ci-undercloud"],
        "peers": ["undercloud"],
        "Controller": ["undercloud"],
    }


@pytest.mark.parametrize("release", ["queens", "zed"])
def test_the_job_runs_the_playbook_beside_it_and_ansible_takes_that(run, tmp_path, release):
    composition = composer.compose("multinode-k8s", release=release)
    nodeset, job = loaded(composition)
    composition.write(tmp_path / "project")
    groups = {group.name: {"hosts": dict.fromkeys(group.nodes)} for group in nodeset.getGroups()}
    (tmp_path / "hosts.json").write_text(json.dumps(groups))
    playbook = tmp_path / "project" / job.run[0].path
    listing = run("ansible-playbook", "-i", "hosts.json", "--list-hosts", "--list-tasks", playbook)
    assert re.findall(r"hosts \((\d)\)", listing) == ["3", "2", "1"]
    assert "Deploy the overcloud" in listing
