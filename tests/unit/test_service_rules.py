"""Which services the roles run."""

import os

import pytest

from composer.checks.services.requirements import ESSENTIAL, EXCLUSIONS, NEEDS
from composer.templates.builtin import BuiltinTree
from composer.templates.names import short_name
from composer.templates.releases import INSTALLED_TREE, RELEASES
from tests.trees import published_tree
from tests.unit.deployments import Named, brief, check, said, stock

S = "OS::TripleO::Services::"
HA = stock("environments/docker-ha.yaml")


def role(name, *listed, count=1):
    """Its services are on lines 4 and up."""
    lines = "".join(f"    - {S}{service}\n" for service in listed)
    return f"- name: {name}\n  CountDefault: {count}\n  ServicesDefault:\n{lines}"


def stock_role(name, without="", release="train"):
    with open(os.path.join(published_tree(release), "roles", f"{name}.yaml")) as stream:
        return "".join(line for line in stream if line.strip() != f"- {S}{without}")


@pytest.mark.parametrize("release", RELEASES)
def test_the_default_deployment_gets_not_even_a_note(tmp_path, release):
    assert check(tmp_path, release=release, notes=True) == []


def test_the_table_names_only_services_that_some_release_has():
    trees = [BuiltinTree(release) for release in RELEASES.values()]
    known = {
        service for tree in trees for listed in tree.stock_services.values() for service in listed
    }
    for tree in trees:
        for _, sections in tree.render(tree.default_roles.data, []).environments_mentioning(S):
            known.update(map(short_name, sections.get("resource_registry", {})))
    named = {name for entry in (*NEEDS, *EXCLUSIONS) for name in f"{entry[0]} {entry[1]}".split()}
    assert {name for name in named | ESSENTIAL if not name.startswith("(")} - known == set()


@pytest.mark.parametrize(
    ("service", "fix"),
    [
        ("HAProxy", f"Did you mean {S}HAproxy?"),
        ("Ntp", f"Train has {S}Timesync in its place."),
        ("IscsidAlt", "Add environments/computealt.yaml with -e, or remove the service."),
        ("Billing", "Remove it from the role, or map it in resource_registry."),
    ],
)
def test_unmapped(tmp_path, service, fix):
    findings = check(tmp_path, roles=role("Web", "Sshd", service))
    assert brief(findings) == [("unmapped-service", "error", "roles.yaml:5:7")]
    assert said(findings) == [f"Web lists {S}{service}, which the registry does not map. {fix}"]


def test_a_short_name_in_an_environment(tmp_path):
    findings = check(tmp_path, "parameter_defaults: {ComputeServices: [Sshd]}")
    assert brief(findings) == [("unmapped-service", "error", "1.yaml:1:40")]
    assert findings[0].fix == f"Write exactly {S}Sshd."


def test_an_unread_file_may_map_the_service(tmp_path):
    findings = check(tmp_path, Named("absent.yaml"), roles=role("Web", "Billing"))
    assert [finding.rule for finding in findings] == ["missing-file"]


def test_unread_roles_hide_no_list_of_an_environment(tmp_path):
    replaced = f"parameter_defaults: {{WebServices: [{S}Gone]}}"
    lists = f"parameter_defaults:\n  WebServices: [{S}Sshd, {S}Billing]\n  OwnServices: [a]"
    findings = check(tmp_path, replaced, lists, roles=Named("absent.yaml"))
    assert brief(findings)[0] == ("unmapped-service", "error", "2.yaml:2:46")
    assert [finding.rule for finding in findings[1:]] == ["missing-file"]
    assert findings[0].message == f"Web lists {S}Billing, which the registry does not map."


def test_turned_on_and_in_no_role(tmp_path):
    template = f"{INSTALLED_TREE}/deployment/aide/aide-baremetal-ansible.yaml"
    environment = f"resource_registry:\n  {S}Aide: {template}"
    findings = check(tmp_path, environment, roles=role("Web", "Sshd"))
    assert brief(findings) == [("service-in-no-role", "warning", "1.yaml:2:3")]
    assert findings[0].message == "Aide is turned on, but no role lists it, so it is not deployed."
    assert check(tmp_path, environment) == []


def test_a_slip_copied_from_a_stock_file_is_not_taken_for_right(tmp_path):
    template = f"{INSTALLED_TREE}/deployment/aide/aide-baremetal-ansible.yaml"
    name = "CinderBackendDellEMCXTREMIO"
    findings = check(
        tmp_path, f"resource_registry:\n  {S}{name}Iscsi: {template}", only="service-in-no-role"
    )
    assert brief(findings) == [("service-in-no-role", "warning", "1.yaml:2:3")]
    assert findings[0].fix == f"List it in a role, unless you meant {S}{name}ISCSI."


def test_a_stock_file_that_does_nothing_is_one_warning(tmp_path):
    findings = check(
        tmp_path, stock("environments/services/neutron-sriov.yaml"), only="service-in-no-role"
    )
    assert sorted(finding.severity for finding in findings) == ["note", "warning"]


def test_repeats(tmp_path):
    roles = role("Web", "Sshd", "Aide", "Sshd", "Aide", "Timesync", "Chrony")
    findings = check(tmp_path, roles=roles, only="repeated-service")
    assert [(f.severity, f.position.line, f.message) for f in findings] == [
        ("warning", 6, "Web lists Sshd more than once."),
        ("note", 7, "Web lists Aide more than once."),
        (
            "warning",
            9,
            "Web lists Timesync and Chrony, which both deploy "
            "deployment/timesync/chrony-baremetal-ansible.yaml.",
        ),
    ]


def test_exclusive_services(tmp_path):
    findings = check(tmp_path, HA, roles=role("Web", "Pacemaker", "PacemakerRemote"))
    assert brief(findings) == [("exclusive-services", "error", "roles.yaml:4:7")]
    assert (
        findings[0].message
        == "Web runs Pacemaker and PacemakerRemote, which both make the node a member of the "
        "cluster."
    )
    assert check(tmp_path, HA, roles=role("A", "Pacemaker") + role("B", "PacemakerRemote")) == []


@pytest.mark.parametrize(
    ("lacking", "severity", "message"),
    [
        (
            "Clustercheck",
            "error",
            "MySQL on Db needs Clustercheck on the same role, or HAProxy takes the database for "
            "dead.",
        ),
        (
            "Pacemaker",
            "error",
            "MySQL on Db needs Pacemaker or PacemakerRemote on the same role to start it, as its "
            "template is the Pacemaker one.",
        ),
        (
            "Docker",
            "warning",
            "MySQL on Db needs Docker or Podman on the same role to run its containers.",
        ),
    ],
)
def test_what_a_database_needs(tmp_path, lacking, severity, message):
    whole = ["MySQL", "Clustercheck", "Pacemaker", "Docker", "ContainerImagePrepare"]
    assert check(tmp_path, HA, roles=role("Db", *whole)) == []
    findings = check(tmp_path, HA, roles=role("Db", *(s for s in whole if s != lacking)))
    assert brief(findings) == [("missing-service", severity, "roles.yaml:4:7")]
    assert findings[0].message == message


def test_a_central_stack_fetches_its_images(tmp_path):
    roles = stock_role("Controller", without="ContainerImagePrepare")
    [finding] = check(tmp_path, roles=roles, release="train", only="missing-service")
    assert finding.message.endswith("needs ContainerImagePrepare on some role to fetch its images.")


def test_an_edge_stack_takes_its_images_from_the_central_one(tmp_path):
    roles, edge = stock_role("DistributedCompute"), stock("environments/dcn.yaml")
    assert check(tmp_path, edge, roles=roles, release="train", only="missing-service") == []


def test_a_role_that_is_meant_to_be_empty_gets_notes(tmp_path):
    findings = check(
        tmp_path,
        HA,
        "parameter_defaults: {DbCount: 0}",
        roles=role("Db", "MySQL"),
        only="missing-service",
    )
    assert {finding.severity for finding in findings} == {"note"}


def test_a_ceph_backend_needs_a_client_on_the_role(tmp_path):
    ceph = stock("environments/ceph-ansible/ceph-ansible-external.yaml")
    roles = stock_role("Controller") + stock_role("Compute", without="CephExternal")
    assert check(tmp_path, roles=roles, only="missing-service") == []
    findings = check(tmp_path, ceph, roles=roles, only="missing-service")
    assert [(f.key, f.severity) for f in findings] == [(f"{S}CephExternal", "warning")]


def test_an_essential_service_that_other_roles_have(tmp_path):
    roles = stock_role("Controller") + stock_role("Compute", without="Sshd")
    assert said(check(tmp_path, roles=roles)) == [
        "Compute lacks Sshd, which is on and which 50 of the 54 stock roles list. "
        f"Add {S}Sshd, unless these nodes must do without it."
    ]


def test_a_service_that_similar_roles_have_is_a_note_unless_it_was_moved(tmp_path):
    roles = stock_role("Controller", without="NovaVncProxy") + stock_role("Compute")
    (finding,) = check(tmp_path, roles=roles, only="service-left-out")
    assert (finding.severity, finding.key) == ("note", f"{S}NovaVncProxy")
    moved = check(tmp_path, roles=roles + role("Console", "NovaVncProxy"), only="service-left-out")
    assert f"{S}NovaVncProxy" not in {finding.key for finding in moved}


@pytest.mark.parametrize(
    ("release", "wrong", "own"),
    [
        ("queens", "docker/services/glance-api.yaml", "docker/services/heat-api.yaml"),
        (
            "zed",
            "deployment/glance/glance-api-container-puppet.yaml",
            "deployment/heat/heat-api-container-puppet.yaml",
        ),
    ],
)
def test_another_services_template(tmp_path, release, wrong, own):
    environment = f"resource_registry:\n  {S}HeatApi: {INSTALLED_TREE}/{wrong}"
    findings = check(tmp_path, environment, release=release, only="wrong-service-template")
    assert brief(findings) == [("wrong-service-template", "warning", "1.yaml:2:35")]
    assert said(findings) == [f"HeatApi is mapped to the template of GlanceApi. Its own is {own}."]


def test_services_that_share_a_template_on_purpose(tmp_path):
    environment = stock("environments/external-ceph.yaml")
    assert check(tmp_path, environment, release="zed", only="wrong-service-template") == []


def test_octavia_needs_a_switch_on_its_node(tmp_path):
    roles = role("Web", "OctaviaHealthManager", "Podman", "ContainerImagePrepare")
    octavia = stock("environments/services/octavia.yaml")
    findings = check(tmp_path, octavia, roles=roles, only="missing-service")
    assert [finding.message for finding in findings] == [
        "OctaviaHealthManager on Web needs OVNController or NeutronOvsAgent on the same role to "
        "connect its ports."
    ]


def test_nova_needs_neutron_somewhere(tmp_path):
    findings = check(tmp_path, roles=stock_role("Controller", without="NeutronApi"))
    assert said(findings) == [
        "NovaApi on Controller needs NeutronApi or NeutronServer on some role "
        "to give instances their ports. "
        f"Add {S}NeutronApi to a role."
    ]


def test_haproxy_needs_a_holder_for_its_addresses(tmp_path):
    findings = check(tmp_path, f"resource_registry: {{{S}Keepalived: OS::Heat::None}}")
    assert [(finding.severity, finding.message) for finding in findings] == [
        (
            "warning",
            "HAproxy on Controller needs Pacemaker or Keepalived on the same role "
            "to hold the virtual IPs.",
        )
    ]


@pytest.mark.parametrize(
    ("service", "expected"),
    [
        (
            "HeatEngine",
            "HeatApi on Controller needs HeatEngine on some role to carry out its requests.",
        ),
        (
            "HAproxy",
            "Keystone on Controller needs HAproxy on some role to answer on the virtual IPs.",
        ),
    ],
)
def test_an_api_needs_what_stands_before_and_behind_it(tmp_path, service, expected):
    roles = stock_role("Controller", without=service) + stock_role("Compute")
    assert said(check(tmp_path, roles=roles)) == [f"{expected} Add {S}{service} to a role."]


def test_an_external_load_balancer_needs_no_haproxy(tmp_path):
    roles = stock_role("Controller", without="HAproxy") + stock_role("Compute")
    environment = "parameter_defaults: {EnableLoadBalancer: false}"
    assert check(tmp_path, environment, roles=roles, only="missing-service") == []


def test_a_role_without_nodes_provides_nothing(tmp_path):
    roles = stock_role("Controller", without="HeatEngine") + stock_role("Compute")
    roles += role("Engine", "HeatEngine", "Podman", count=0)
    (finding,) = check(tmp_path, roles=roles, only="missing-service")
    assert (finding.severity, finding.key) == ("warning", f"{S}HeatEngine")
    assert finding.fix == "Engine has it, but no nodes: set EngineCount."


def test_compute_nodes_alone_need_the_export_of_a_central_stack(tmp_path):
    alone = "parameter_defaults:\n  ControllerCount: 0\n"
    findings = check(tmp_path, alone, deploys=True)
    assert brief(findings) == [("missing-service", "warning", "1.yaml:2:20")]
    assert said(findings) == [
        "Compute has no cloud to join: no node runs Keystone, and EndpointMapOverride is not set. "
        "Add the file that `openstack overcloud export` writes for the central stack, "
        "or set ControllerCount."
    ]
    exported = alone + "  EndpointMapOverride: {KeystoneInternal: {host: 192.0.2.5}}"
    assert check(tmp_path, exported, deploys=True) == []


@pytest.mark.parametrize("release", ["queens", "train"])
def test_an_undercloud_needs_nothing_that_only_instances_do(tmp_path, release):
    roles = stock_role("Undercloud", release=release)
    findings = check(tmp_path, roles=roles, release=release, only="missing-service")
    assert not {f.key for f in findings} & {
        f"{S}{name}" for name in ("HAproxy", "NovaMetadata", "NeutronMetadataAgent")
    }
