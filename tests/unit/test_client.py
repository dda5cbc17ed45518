"""What the client adds to a command's files, in which order, and what it refuses."""

import os

import pytest

import composer
from composer.api.inputs import load_one_deployment
from composer.base.unknown import with_placeholders
from composer.deployment.layer import DEFAULTS
from composer.deployment.supplied import parameter_defaults, with_assumed_ports
from composer.templates.releases import INSTALLED_TREE as TREE
from composer.templates.releases import RELEASES
from tests.unit import provisioned_site
from tests.unit.deployments import write

BASE = "overcloud-resource-registry-puppet.yaml"
SERVERS = "deployed-server-environment.yaml"
PROVISIONED = ["networks-deployed.yaml", "virtual-ips-deployed.yaml", "baremetal-deployed.yaml"]
DEPLOY = "openstack overcloud deploy --templates"


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "site.yaml", "parameter_defaults: {TimeZone: UTC}\n")
    return tmp_path


def loaded(site, script, release, *arguments):
    write(site, "deploy.sh", f"{script}\n")
    return load_one_deployment(arguments, script="deploy.sh", release=release)


def reported(site, script, release, *arguments, **options):
    write(site, "deploy.sh", f"{script}\n")
    found = composer.check(arguments, script="deploy.sh", release=release, **options)
    return [str(finding) for finding in found if finding.severity != "note"]


def names(layers):
    return [os.path.basename(layer.location.path) for layer in layers]


@pytest.mark.parametrize(
    ("release", "flags", "added"),
    [
        ("queens", "", ["docker.yaml"]),
        ("train", "", []),
        ("16.2", "", ["docker-ha.yaml"]),
        ("train", "--ntp-server a.example.org", ["tripleoclient-parameters.yaml"]),
        ("train", "--deployed-server --disable-validations", []),
        ("victoria", "--deployed-server --disable-validations", [SERVERS]),
        ("wallaby", "", [SERVERS]),
        ("wallaby", "--provision-nodes", []),
        ("zed", "-b", [SERVERS, *PROVISIONED[:2]]),
    ],
)
def test_what_the_client_puts_before_the_users_files(site, release, flags, added):
    deployment = loaded(site, f"{DEPLOY} {flags} -e site.yaml", release)
    assert names(deployment.layers) == [BASE, *added, "site.yaml"]
    assert names(deployment.named_layers) == ["site.yaml"]


def test_from_wallaby_on_the_users_files_are_sent_twice(site):
    provisioned_site.save(site, provisioned_site.FAULTS["list merged with itself"].edits)
    deployment = load_one_deployment(script="deploy.sh", release="wallaby")
    own = ["site.yaml", "nics.yaml"]
    assert names(deployment.sent) == [BASE, *own, SERVERS, *PROVISIONED, *own]
    assert deployment.value("NtpServer") == ["ntp.example.org", "ntp.example.org"]
    assert [step.effect for step in deployment.merged[DEFAULTS].history["TimeZone"]] == ["set"]


def test_a_flag_sets_a_parameter_that_files_override(site):
    write(site, "ntp.yaml", "parameter_defaults: {NtpServer: b.example.org}\n")
    script = f"{DEPLOY} --compute-scale 20 --ntp-server a.example.org -e ntp.yaml"
    deployment = loaded(site, script, "queens")
    assert {role.name: role.nodes for role in deployment.roles}["Compute"] == 20
    assert str(deployment.setting("ComputeCount").position).endswith("deploy.sh:1:40")
    assert deployment.value("NtpServer") == "b.example.org"


def test_a_plan_environment_replaces_the_trees(site):
    plan = f"""
        environments:
          - path: {BASE}
          - path: environments/disable-telemetry.yaml
          - path: environments/podmann.yaml
        parameter_defaults:
          ComputeCount: 4
    """
    write(site, "plan.yaml", plan)
    deployment = loaded(site, f"{DEPLOY} -p plan.yaml", "16.2")
    assert names(deployment.layers) == [BASE, "disable-telemetry.yaml", "plan.yaml"]
    assert deployment.value("ComputeCount") == 4
    assert reported(site, f"{DEPLOY} -p plan.yaml", "16.2") == [
        "plan.yaml:1:1: warning: This plan replaces the tree's own, and does not list "
        "environments/docker-ha.yaml. Add - path: environments/docker-ha.yaml under environments. "
        "[invalid-plan]",
        "plan.yaml:4:11: error: The Red Hat OpenStack 16.2 templates have no "
        "environments/podmann.yaml. Did you mean environments/podman.yaml? [missing-file]",
    ]


@pytest.mark.parametrize(
    "action", ["update prepare", "update converge", "upgrade prepare", "upgrade converge"]
)
def test_an_action_adds_its_file_between_directories_and_e_files(site, action):
    write(site, "more/a.yaml", "parameter_defaults: {}\n")
    script = (
        f"openstack overcloud {action} -y --templates -e site.yaml --environment-directory more"
    )
    added = f"{action.replace(' ', '-')}.yaml"
    assert names(loaded(site, script, "train").layers) == [BASE, "a.yaml", added, "site.yaml"]


@pytest.mark.parametrize("release", ["train", "wallaby", "zed"])
def test_a_standalone_deploy_needs_no_provisioning(site, release):
    script = (
        "sudo openstack tripleo deploy --templates --yes --local-ip 192.0.2.2/24 "
        f"{'' if release == 'zed' else '--standalone'} "
        f"-r {TREE}/roles/Standalone.yaml -e {TREE}/environments/standalone/standalone-tripleo.yaml"
    )
    deployment = loaded(site, script, release)
    assert names(deployment.sent) == [
        BASE,
        "deployed-server-noop-ctlplane.yaml",
        "tripleoclient-hosts-portmaps.yaml",
        "standalone-tripleo.yaml",
    ]
    assert deployment.value("DeployedServerPortMap")["control_virtual_ip"] == {
        "fixed_ips": [{"ip_address": "192.0.2.2"}],
        "subnets": [{"cidr": "192.0.2.0/24", "ip_version": 4}],
        "network": {"tags": ["192.0.2.0/24"]},
    }
    assert deployment.network_data.entries == []
    assert reported(site, script, release) == []


def test_a_standalone_deploy_takes_plain_hiera(site):
    write(site, "hiera.yaml", "nova::debug: true\n")
    script = (
        "openstack tripleo deploy --templates --yes --standalone --local-ip 192.0.2.2/24 "
        f"-r {TREE}/roles/Standalone.yaml --hieradata-override hiera.yaml"
    )
    setting = loaded(site, script, "train").setting("StandaloneExtraConfig")
    assert setting.value == {"nova::debug": True}
    assert str(setting.locate("nova::debug")).endswith("hiera.yaml:1:1")


@pytest.mark.parametrize("release", [*RELEASES, "13", "16.2", "17.1"])
def test_each_releases_default_deployment_is_clean(site, release):
    flags = ""
    if release in ("wallaby", "zed", "17.1"):
        samples = f"{TREE}/network-data-samples"
        flags = (
            f"-n {samples}/default-network-isolation.yaml -b nodes.yaml -e nics.yaml "
            f"--vip-file {samples}/vip-data-default-network-isolation.yaml"
        )
        ports = "{network: internal_api}, {network: storage}, {network: tenant}"
        nodes = f"""
            - name: Controller
              defaults: {{networks: [{ports}, {{network: external}}, {{network: storage_mgmt}}]}}
            - name: Compute
              defaults: {{networks: [{ports}]}}
        """
        write(site, "nodes.yaml", nodes)
        write(site, "nics.yaml", provisioned_site.FILES["nics.yaml"])
    assert reported(site, f"{DEPLOY} {flags}", release) == []


@pytest.mark.parametrize("release", ["wallaby", "zed"])
def test_files_on_their_own_need_no_ports(site, release):
    assert reported(site, f"{DEPLOY} -e site.yaml", release, files_only=True) == []
    deployment = load_one_deployment(["-e", "site.yaml"], release=release, files_only=True)
    assert not deployment.nodes_are_known
    assert not any(role.emptied for role in deployment.roles)
    assert with_placeholders(with_assumed_ports(deployment).value("DeployedServerPortMap")) == {
        f"{host}-ctlplane": {"fixed_ips": [{"ip_address": f"<ctlplane address of {host}>"}]}
        for host in ("overcloud-controller-0", "overcloud-novacompute-0")
    }


def test_ports_written_by_hand_serve_as_well(site):
    ports = f"""
        resource_registry:
          OS::TripleO::DeployedServer::ControlPlanePort:
            {TREE}/deployed-server/deployed-neutron-port.yaml
          OS::TripleO::Network::Ports::ControlPlaneVipPort:
            {TREE}/network/ports/deployed_vip_ctlplane.yaml
        parameter_defaults:
          ControlPlaneVipData: {{fixed_ips: [{{ip_address: 192.0.2.5}}]}}
          DeployedServerPortMap:
            overcloud-controller-0-ctlplane: {{fixed_ips: [{{ip_address: 192.0.2.10}}]}}
            overcloud-compute-0-ctlplane: {{fixed_ips: [{{ip_address: 192.0.2.11}}]}}
    """
    write(site, "ports.yaml", ports)
    assert reported(site, f"{DEPLOY} -e ports.yaml", "wallaby") == [
        "ports.yaml:8:3: error: There is no port for overcloud-novacompute-0 in "
        "DeployedServerPortMap. Add overcloud-novacompute-0-ctlplane to it, or give the node its "
        "real name in HostnameMap. [node-without-port]"
    ]
    write(site, "ports.yaml", ports.replace("-compute-", "-novacompute-"))
    assert reported(site, f"{DEPLOY} -e ports.yaml", "wallaby") == []


def test_an_unread_file_causes_no_error_about_ports(site):
    found = reported(site, f"{DEPLOY} -e provisioned.yaml", "wallaby")
    assert [line.rpartition(" ")[2] for line in found] == ["[missing-file]"]


def test_what_an_unread_file_may_override(site):
    write(site, "last.yaml", "parameter_defaults: {}\n")
    deployment = loaded(site, f"{DEPLOY} -e site.yaml -e lost.yaml -e last.yaml", "train")
    assert [deployment.may_override(layer) for layer in deployment.layers] == [True, True, False]
    assert [os.path.basename(each.path) for each in deployment.unread] == ["lost.yaml"]


def test_a_file_that_is_kept_out_of_git_leaves_the_deployment_complete(site):
    write(site, "deploy.sh", f"{DEPLOY} -e passwords.yaml -e site.yaml\n")
    options = {"script": "deploy.sh", "release": "train", "absent": {"passwords.yaml": "secrets"}}
    deployment = load_one_deployment(**options)
    assert (deployment.complete, deployment.findings) == (True, [])
    assert deployment.may_be_withheld("SSLKey")
    assert not deployment.may_be_withheld("NtpServer")
    write(site, "passwords.yaml", "parameter_defaults: {AdminPassword: present}\n")
    assert load_one_deployment(**options).value("AdminPassword") == "present"


def test_generated_roles_are_built_in_memory(site):
    write(site, "roles.yaml", "- name: Stale\n")
    generate = (
        "openstack overcloud roles generate -o roles.yaml Controller Compute:ComputeA Controller"
    )
    deployment = loaded(site, f"{generate}\n{DEPLOY} -r roles.yaml", "train")
    assert [role.name for role in deployment.roles] == ["Controller", "ComputeA"]
    assert "OS::TripleO::Services::NovaCompute" in deployment.roles[1].services
    assert str(deployment.roles_data.locate("ComputeA", "ServicesDefault")).endswith(
        "deploy.sh:1:61"
    )


def test_generated_roles_come_from_the_users_folder(site):
    write(
        site,
        "mine/Worker.yaml",
        "- name: Worker\n  ServicesDefault: [OS::TripleO::Services::Ssh]\n",
    )
    generate = "openstack overcloud roles generate --roles-path mine -o roles.yaml"
    found = reported(site, f"{generate} Worker\n{DEPLOY} -r roles.yaml", "train")
    assert [line.partition(": ")[0] for line in found if "::Ssh," in line] == [
        "mine/Worker.yaml:2:21"
    ]
    assert reported(site, f"{generate} Workr\n{DEPLOY} -r roles.yaml", "train") == [
        "deploy.sh:1:68: error: mine has no role Workr. Did you mean Worker? "
        "[invalid-generated-role]"
    ]


@pytest.mark.parametrize(("release", "found"), [("train", True), ("wallaby", False)])
def test_a_roles_file_is_looked_for_in_the_tree_while_there_is_a_plan(site, release, found):
    assert loaded(site, f"{DEPLOY} -r roles/Standalone.yaml", release).roles_data.readable == found


def test_a_missing_file_names_the_map_that_finds_it(site):
    assert reported(site, f"{DEPLOY} -e /home/stack/templates/site.yaml", "train")[0].count(
        "--map /home/stack/templates=."
    )


def test_a_rendered_file_is_found_only_under_the_tree_that_is_deployed(site):
    isolation = "environments/network-isolation.yaml"
    port = "network/ports/external_from_pool.yaml"
    write(
        site,
        "a.yaml",
        f"resource_registry:\n  OS::TripleO::Compute::Ports::ExternalPort: {TREE}/{port}\n",
    )
    script = f"{DEPLOY} /opt/tht -e {TREE}/{isolation} -e a.yaml"
    assert [line for line in reported(site, script, "train") if "unrendered-path" in line] == [
        f"a.yaml:2:46: error: {port} exists only after rendering, and the client renders /opt/tht, "
        f"not the installed tree. Write /opt/tht/{port}. [unrendered-path]",
        f"deploy.sh:1:52: error: {isolation} exists only after rendering, and the client finds "
        f"such a file only by the absolute path of --templates. Write /opt/tht/{isolation}. "
        "[unrendered-path]",
    ]
    flags = f"-e /opt/tht/{isolation} -e /opt/tht/environments/net-single-nic-with-vlans.yaml"
    assert not [x for x in reported(site, f"{DEPLOY} /opt/tht {flags}", "train") if "path]" in x]


def test_a_template_cannot_name_a_rendered_file(site):
    write(site, "a.yaml", "resource_registry: {OS::TripleO::NodeUserData: boot.yaml}\n")
    resource = f"{{type: {TREE}/network/ports/external.yaml}}"
    write(site, "boot.yaml", f"heat_template_version: rocky\nresources: {{Port: {resource}}}\n")
    assert [
        line for line in reported(site, f"{DEPLOY} -e a.yaml", "train") if "unrend" in line
    ] == [
        "boot.yaml:2:26: error: network/ports/external.yaml exists only after rendering, and the "
        "client does not look for a template's files in its rendered copy. Name a type here, and "
        "map that type to the file in an environment. [unrendered-path]"
    ]


def test_every_file_that_is_read_or_named_is_known(site):
    edits = [
        ("baremetal.yaml", "", "  ansible_playbooks: [{playbook: tune.yaml}]\n"),
        ("site.yaml", "", f"  ComputeNetworkConfigTemplate: {site}/nic.j2\n"),
        ("site.yaml", "", "resource_registry: {OS::TripleO::NodeTLSData: boot.yaml}\n"),
        (
            "boot.yaml",
            "",
            "heat_template_version: rocky\noutputs: {a: {value: {get_file: a.sh}}}\n",
        ),
        ("deploy.sh", "-e site.yaml", "-e site.yaml -e lost.yaml"),
    ]
    provisioned_site.save(site, edits)
    files = load_one_deployment(script="deploy.sh", release="wallaby").input_files
    expected = {*provisioned_site.FILES, "a.sh", "boot.yaml", "lost.yaml", "nic.j2", "tune.yaml"}
    assert set(files) == {str(site / name) for name in expected - {"deploy.sh"}}


def test_what_the_client_generates_is_unknown_unless_a_file_sets_it(site):
    provisioned_site.save(site, [("site.yaml", "", "  AdminPassword: mine\n")])
    deployment = load_one_deployment(script="deploy.sh", release="wallaby")
    values = with_placeholders(parameter_defaults(deployment))
    assert values["AdminPassword"] == "mine"
    assert values["NovaPassword"] == "<generated NovaPassword>"
    assert values["ContainerNovaApiImage"] == "<registry>/<namespace>/<ContainerNovaApiImage>:<tag>"
    assert (values["RootStackName"], values["CephStorageServices"]) == ("overcloud", [])
    off = {"OS::TripleO::Services::Aide", "OS::TripleO::Services::Sshd"} - {
        *values["ComputeServices"]
    }
    assert off == {"OS::TripleO::Services::Aide"}
    assert list(values["CtlplaneNetworkAttributes"]["subnets"]) == ["ctlplane-subnet"]


@pytest.mark.parametrize("release", ["train", "wallaby"])
def test_each_step_of_a_merge_keeps_its_result_and_no_file_is_changed(site, release):
    maps = [{"a::b": {"x": 1}}, {"c::d": 2}, {"a::b": {"x": 3}}]
    for number, entries in enumerate(maps):
        write(site, f"more/{number}.yaml", f"parameter_defaults: {{ExtraConfig: {entries}}}\n")
    deployment = loaded(site, f"{DEPLOY} --environment-directory more", release)
    steps = deployment.merged[DEFAULTS].history["ExtraConfig"][-3:]
    assert steps[-1].result == {"a::b": {"x": 3}, "c::d": 2}
    assert steps[1].result == {"a::b": {"x": 1}, "c::d": 2}
    assert [step.result_along(("a::b", "x"))["a::b"]["x"] for step in steps] == [1, 1, 3]
    assert [step.setting.value for step in steps] == maps


@pytest.mark.parametrize("order", ["-e map.yaml -e text.yaml", "-e text.yaml -e map.yaml"])
def test_files_that_are_sent_twice_cannot_mix_a_map_with_text(site, order):
    write(site, "map.yaml", "parameter_defaults: {ExtraConfig: {a::b: {c: 1}}}\n")
    write(site, "text.yaml", "parameter_defaults: {ExtraConfig: {a::b: c}}\n")
    found = reported(site, f"{DEPLOY} {order}", "wallaby", files_only=True)
    assert [line.rpartition(" [")[0] for line in found if ": error: " in line] == [
        "map.yaml:1:22: error: The client cannot merge ExtraConfig with what text.yaml:1 sets: one "
        "has a map where the other has none. Give both the same form, or remove one."
    ]
