import os
from pathlib import Path

import pytest
import yaml

import composer
from composer.base.errors import CannotRunError
from tests.train_site import FILES, write_site
from tests.unit.adopting import SECRET, STOCK, in_own_folder, run, save  # noqa: F401
from tests.unit.deployments import said

HOME = {"/home/stack": "."}


def converted(*changes, **options):
    write_site(Path.cwd(), changes)
    options = {"output": "new", "path_map": HOME, **options}
    result = composer.upgrade(script="deploy.sh", release="16.2", to="17.1", **options)
    return [finding for finding in result.findings if finding.severity != "note"]


def text_of(name):
    return Path("new", name).read_text()


def data_of(name):
    return yaml.safe_load(text_of(name))


def passing(name):
    return "deploy.sh", "-e site.yaml", f"-e site.yaml -e {name}"


def test_a_whole_site():
    assert converted() == []
    assert {name: Path(name).read_text() for name in FILES} == FILES
    checked = composer.check(script="new/deploy.sh", release="17.1", path_map=HOME)
    assert [finding for finding in checked if finding.severity == "error"] == []
    assert data_of("network_data.yaml")[0]["subnets"] == {
        "external_subnet": {
            "vlan": 90,
            "ip_subnet": "10.9.0.0/25",
            "gateway_ip": "10.9.0.1",
            "allocation_pools": [{"start": "10.9.0.100", "end": "10.9.0.120"}],
        }
    }
    assert [vip["ip_address"] for vip in data_of("vips.yaml")] == [
        "192.168.24.9",
        "10.9.0.9",
        "172.16.2.9",
    ]
    edge = data_of("baremetal.yaml")[1]
    assert [(each["hostname"], each.get("provisioned")) for each in edge["instances"]] == [
        ("annex-a", None),
        ("lab-edge-1", False),
        ("annex-c", None),
    ]
    assert edge["instances"][2]["networks"][1] == {
        "network": "internal_api",
        "fixed_ip": "172.16.3.22",
    }
    assert data_of("site.yaml") == {
        "resource_registry": {},
        "parameter_defaults": {"EdgeCount": 2, "DnsServers": ["10.9.0.2"]},
    }
    assert "EdgeCount: 2  # in the annex" in text_of("site.yaml")
    assert "    # - OS::TripleO::Services::PankoApi" in text_of("roles.yaml")
    added = data_of("converted.yaml")["parameter_defaults"]
    assert added["EdgeNetworkConfigTemplate"] == "/home/stack/new/nics/Edge.j2"
    assert "--ntp-server 10.9.0.3" in text_of("deploy.sh")
    assert "network-isolation" not in text_of("deploy.sh")
    assert "the same on 3 nodes" in text_of("CHECKLIST.md")
    layout = text_of("nics/Core.j2")
    for line in (
        "name: br-ex",
        "name: eno1",
        "mtu: {{ [ctlplane_mtu, internal_api_mtu] | max }}",
        "ip_netmask: {{ external_ip }}/{{ external_cidr }}",
        "routes: {{ external_host_routes }}",
    ):
        assert f" {line}\n" in layout


def test_a_default_route_that_the_roles_data_does_not_tell_of():
    assert converted(("roles.yaml", "[External]", "[ControlPlane]")) == []
    assert "rejectattr('default', 'defined')" in text_of("nics/Core.j2")


def test_a_layout_that_comes_out_otherwise_is_an_error():
    hidden = "- {if: [true, {get_param: ControlPlaneStaticRoutes}, []]}"
    (found,) = converted(("nics/edge.yaml", "- get_param: ControlPlaneStaticRoutes", hidden))
    assert (found.rule, found.severity, found.position.file) == (
        "inexact-conversion",
        "error",
        "nics/edge.yaml",
    )
    assert found.message == (
        "On annex-a and annex-c, the new NIC layout differs: "
        "it lacks what Neutron gives the control plane, such as its routes."
    )
    assert "the new NIC layout differs" in " ".join(text_of("CHECKLIST.md").split())


def test_a_missing_layout_is_never_replaced_by_a_default():
    (found,) = converted(("site.yaml", "nics/edge.yaml", "nics/gone.yaml"))
    assert found.message == (
        "The NIC layout of Edge, nics/gone.yaml, does not exist, so it was not converted."
    )
    assert "nics/Edge.j2" in text_of("converted.yaml")
    assert not Path("new/nics/Edge.j2").exists()


def test_a_layout_left_to_the_user_is_said_once_under_any_name():
    save("nics/Edge.j2", "resource_registry: {}")
    (found,) = converted(("site.yaml", "nics/edge.yaml", "nics/gone.yaml"), passing("nics/Edge.j2"))
    assert (found.rule, found.key) == ("inexact-conversion", "Edge")
    assert "nics/new-Edge.j2" in text_of("converted.yaml")


def test_a_stock_layout_without_its_text_is_not_called_the_same():
    mapping = "  OS::TripleO::Edge::Net::SoftwareConfig: nics/edge.yaml\n"
    (found,) = converted(("site.yaml", mapping, ""))
    assert (found.severity, found.message) == (
        "warning",
        "Edge gets templates/single_nic_vlans/single_nic_vlans.j2 for the stock "
        "network/config/single-nic-vlans/edge.yaml, and the two were not compared.",
    )
    assert "the same on 1 node." in text_of("CHECKLIST.md")


POOLED = ("site.yaml", "    internal_api: [172.16.3.20, DELETED, 172.16.3.22]\n", "")


def test_no_address_is_guessed():
    assert said(converted(POOLED)) == [
        "No file gives the address of annex-a and annex-c on InternalApi. Take each from "
        "`openstack port list` on the undercloud, and write it as fixed_ip in the baremetal file."
    ]
    assert "172.16.3" not in text_of("baremetal.yaml")


def export_nodes(instances, **edge):
    core = {"name": "Core", "instances": [{"hostname": "ctl", "name": "rack-1"}]}
    roles = [core, {"name": "Edge", "instances": instances, **edge}] if instances else [core]
    save("kept/tripleo-lab-baremetal-deployment.yaml", yaml.safe_dump(roles))


def test_exports_give_addresses_machines_and_counts():
    def instance(name, number):
        port = {"network": "internal_api", "fixed_ip": f"172.16.3.{number}"}
        control = {"network": "ctlplane", "vif": True, "fixed_ip": f"192.168.24.{number}"}
        return {"hostname": name, "name": f"rack-{number}", "networks": [control, port]}

    gap = {"hostname": "lab-edge-1", "provisioned": False}
    instances = [instance("annex-a", 20), gap, instance("annex-c", 22), instance("annex-d", 23)]
    export_nodes(instances)
    assert converted(POOLED, exports="kept") == []
    last = data_of("baremetal.yaml")[1]["instances"][3]
    assert (last["name"], last["networks"][1]["fixed_ip"]) == ("rack-23", "172.16.3.23")
    assert data_of("converted.yaml")["parameter_defaults"]["EdgeCount"] == 3


def test_a_node_behind_a_second_removed_one_keeps_its_index():
    # The client writes only the first gap, which would move the last node from 4 to 3.
    gap = {"hostname": "lab-edge-1", "provisioned": False}
    live = [{"hostname": name} for name in ("annex-a", "annex-c", "lab-edge-4")]
    export_nodes([live[0], gap, *live[1:]])
    converted(exports="kept")
    assert [
        (x["hostname"], x.get("provisioned")) for x in data_of("baremetal.yaml")[1]["instances"]
    ] == [
        ("annex-a", None),
        ("lab-edge-1", False),
        ("annex-c", None),
        ("lab-edge-3", False),
        ("lab-edge-4", None),
    ]


def test_a_role_that_the_export_lacks_gets_no_nodes():
    export_nodes([])
    (found,) = converted(exports="kept")
    assert found.message == "In the new baremetal file, annex-a is missing and annex-c is missing."
    assert [role["name"] for role in data_of("baremetal.yaml")] == ["Core"]
    assert data_of("converted.yaml")["parameter_defaults"]["EdgeCount"] == 0


def test_exports_give_subnets_and_the_names_of_ports():
    defaults = {"networks": [{"network": "internal_api", "subnet": "internal_api_subnet"}]}
    export_nodes([{"hostname": "annex-a"}, {"hostname": "annex-c"}], defaults=defaults)
    vip = {"network": "external", "subnet": "external_subnet", "ip_address": "10.9.0.8"}
    vip |= {"name": "public_virtual_ip", "dns_name": "cloud"}
    save("kept/tripleo-lab-virtual-ips.yaml", yaml.safe_dump([vip]))
    converted(POOLED, exports="kept")
    assert data_of("vips.yaml")[1] == vip
    assert data_of("baremetal.yaml")[1]["defaults"]["networks"][1:] == defaults["networks"]


def test_an_empty_export_adds_nothing():
    save("kept/tripleo-lab-network-data.yaml", "[]")
    save("kept/tripleo-lab-virtual-ips.yaml", "[]")
    assert converted(exports="kept") == []
    assert len(data_of("vips.yaml")) == 3


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("tripleo-other-virtual-ips.yaml", "[]", "holds none of tripleo-lab-network-data.yaml"),
        ("tripleo-lab-virtual-ips.yaml", "a: b", "is not a list of entries"),
        ("tripleo-lab-baremetal-deployment.yaml", "- name: Other", "the role Other"),
        (
            "tripleo-lab-virtual-ips.yaml",
            "- {network: external, ip_address: 10.9.0.9.}",
            "ips.yaml:1:35: ip_address must be an address",
        ),
        (
            "tripleo-lab-baremetal-deployment.yaml",
            "- {name: Edge, instances: [{hostname: a, name: }]}",
            "name must be a name",
        ),
    ],
)
def test_wrong_exports(name, text, cause):
    save(f"kept/{name}", text)
    with pytest.raises(CannotRunError, match=cause):
        converted(exports="kept")
    assert not Path("new").exists()


def test_nodes_that_were_there_before_stay_unmanaged():
    flags = "--deployed-server --disable-validations --stack"
    vip = "DeployedServerPortMap: {control_virtual_ip: {fixed_ips: [{ip_address: 192.168.24.8}]}}"
    fixed = "ControlFixedIPs: [{ip_address: 192.168.24.9}]"
    converted(("deploy.sh", "--stack", flags), ("site.yaml", fixed, vip))
    assert data_of("vips.yaml")[0] == {"network": "ctlplane", "ip_address": "192.168.24.8"}
    assert [role["defaults"]["managed"] for role in data_of("baremetal.yaml")] == [False, False]


def test_the_environment_for_deployed_servers_is_left_to_the_client():
    stock = f"-e {STOCK}/deployed-server-environment.yaml --disable-validations --stack"
    found = converted(("deploy.sh", "--stack", stock))
    # Provisioning wants the address of the removed node too, and no file has it.
    assert [f.rule for f in found if f.severity == "error"] == ["unreachable-node"]
    assert "deployed-server-environment" not in text_of("deploy.sh")
    assert [role["defaults"]["managed"] for role in data_of("baremetal.yaml")] == [False, False]


def test_the_layout_of_another_stacks_role_needs_no_conversion():
    save("nics/far.yaml", FILES["nics/edge.yaml"])
    mapping = "resource_registry:\n  OS::TripleO::Far::Net::SoftwareConfig: nics/far.yaml\n"
    assert converted(("site.yaml", "resource_registry:\n", mapping)) == []


def test_ports_that_provisioning_cannot_stand_in_for():
    save("port.yaml", "heat_template_version: rocky")
    mappings = (
        "resource_registry:\n"
        "  OS::TripleO::Edge::Ports::InternalApiPort: port.yaml\n"
        f"  OS::TripleO::Network::Ports::ExternalVipPort: {STOCK}/../network/ports/noop.yaml\n"
    )
    found = converted(("site.yaml", "resource_registry:\n", mappings))
    assert [f.message for f in found if f.rule == "inexact-conversion"] == [
        "External has no virtual IP of its own today, and the new files give it one.",
        "Provisioning makes OS::TripleO::Edge::Ports::InternalApiPort now, "
        "so port.yaml is not used.",
    ]


def test_ceph_stays_with_ceph_ansible():
    converted(passing(f"{STOCK}/manila-cephfsganesha-config.yaml"))
    assert f"-e {STOCK}/ceph-ansible/manila-cephfsganesha-config.yaml" in text_of("deploy.sh")


def test_nested_maps_are_written_whole_and_secrets_stay_private():
    first = f"parameter_defaults: {{ExtraConfig: {{a: {{password: {SECRET}}}}}}}"
    save("1.yaml", first)
    save("2.yaml", "parameter_defaults: {ExtraConfig: {a: {b: 2}}}")
    assert converted(passing("1.yaml -e 2.yaml")) == []
    merged = data_of("converted.yaml")["parameter_defaults"]["ExtraConfig"]
    assert merged == {"a": {"password": SECRET, "b": 2}}
    assert "-e /home/stack/1.yaml" in text_of("deploy.sh")
    files = [path for path in Path("new").rglob("*") if path.is_file()]
    assert [path.name for path in files if SECRET in path.read_text()] == ["converted.yaml"]
    assert os.stat("new/converted.yaml").st_mode & 0o777 == 0o600
    assert "/converted.yaml\n" in text_of(".gitignore")


def test_a_service_that_stops_is_never_settled_in_silence():
    service = "    - OS::TripleO::Services::PankoApi\n"
    (found,) = converted(("roles.yaml", service, service.replace("PankoApi", "CertmongerUser")))
    assert found.rule == "switched-service"
    assert "will stop. Decide on each:\n    - CertmongerUser: " in text_of("CHECKLIST.md")


def test_the_site_itself_is_never_the_output():
    with pytest.raises(CannotRunError, match="which this command takes as input"):
        converted(output=".")
    assert {name: Path(name).read_text() for name in FILES} == FILES


def test_unread_networks_convert_nothing():
    with pytest.raises(CannotRunError, match="Nothing was converted"):
        converted(("deploy.sh", "networks.yaml", "elsewhere.yaml"))


def test_files_saved_on_windows_convert_alike():
    converted()
    clean = {name: text_of(name) for name in ("nics/Edge.j2", "baremetal.yaml", "converted.yaml")}
    for name, text in FILES.items():
        if name != "deploy.sh":
            Path(name).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    result = run("upgrade --release 16.2 --to 17.1 --script deploy.sh --map /home/stack=. -o new")
    assert result.exit_code == 0
    assert {name: text_of(name) for name in clean} == clean


def setting(text):
    return "site.yaml", "  UplinkName:", f"  {text}\n  UplinkName:"


def checklist_text():
    return " ".join(text_of("CHECKLIST.md").split())


@pytest.mark.parametrize("domains", [["a.example"], ["a.example", "b.example"]])
def test_search_domains_are_kept_in_a_form_that_provisioning_takes(domains):
    servers = "dns_servers: {get_param: DnsServers}"
    declared = "  DnsSearchDomains: {type: comma_delimited_list, default: []}\n  UplinkName: {type"
    changes = [
        (
            "nics/core.yaml",
            servers,
            f"{servers}\n{' ' * 16}domain: {{get_param: DnsSearchDomains}}",
        ),
        ("nics/core.yaml", "  UplinkName: {type", declared),
    ]
    assert converted(setting(f"DnsSearchDomains: {domains}"), *changes) == []
    assert all(f"- {domain}\n" in text_of("nics/Core.j2") for domain in domains)
    given = data_of("baremetal.yaml")[0]["defaults"]["network_config"].get("dns_search_domains")
    assert given == ("a.example" if len(domains) == 1 else None)


def test_settings_of_the_stock_networks_are_kept():
    save("names.yaml", "parameter_defaults: {CloudName: a.example, CloudNameStorage: b.example}")
    flags = ["--templates", "-e", f"{STOCK}/network-isolation.yaml", "-e", "names.yaml"]
    result = composer.upgrade(flags, release="16.2", to="17.1", output="new")
    assert [f.message for f in result.findings if f.position.file.endswith("names.yaml")] == []
    assert text_of("names.yaml") == Path("names.yaml").read_text()


RED_HAT_16 = "namespace: registry.redhat.io/rhosp-rhel8, name_prefix: openstack-, tag: '16.2'"


def preparing(*entries):
    return setting(f"ContainerImagePrepare: [{', '.join(entries)}]  # ours")


@pytest.mark.parametrize("tag", ["'16.2'", "16.1", "latest"])
def test_red_hats_images_follow_the_release(tag):
    names = RED_HAT_16.replace("'16.2'", tag)
    assert converted(preparing(f"{{set: {{{names}, ceph_image: rhceph-4-rhel8}}}}")) == []
    assert (
        "[{set: {namespace: registry.redhat.io/rhosp-rhel9, name_prefix: openstack-, tag: '17.1', "
        "ceph_image: rhceph-4-rhel8}}]  # ours"
    ) in text_of("site.yaml")
    assert "now has namespace registry.redhat.io/rhosp-rhel9, name_prefix" in checklist_text()
    assert "Point these" not in checklist_text()


def test_upstreams_images_follow_the_release():
    names = "namespace: docker.io/tripleotrain, name_prefix: centos-binary-, tag: current-tripleo"
    write_site(Path.cwd(), [preparing(f"{{set: {{{names}}}}}")])
    composer.upgrade(script="deploy.sh", release="train", to="wallaby", output="new")
    assert data_of("site.yaml")["parameter_defaults"]["ContainerImagePrepare"][0]["set"] == {
        "namespace": "quay.io/tripleowallaby",
        "name_prefix": "openstack-",
        "tag": "current-tripleo",
    }


@pytest.mark.parametrize(
    ("entry", "cause", "is_refused"),
    [
        ("set: {namespace: mirror.example/a, tag: '16.2'}", "takes its images from a place", False),
        ("set: {namespace: mirror.example/osp, tag: '16.0'}", "takes its images from a", True),
        (f"set: {{{RED_HAT_16.replace('16.2', '16.2.4')}}}", "pins a build by its tag", True),
        (f"set: {{{RED_HAT_16}}}, modify_role: tripleo-modify-image", "modifies today's", True),
    ],
)
def test_images_that_only_the_operator_knows_are_left(entry, cause, is_refused):
    found = converted(preparing(f"{{{entry}}}"))
    assert [(f.rule, f.severity) for f in found] == [("image-release", "error")] * is_refused
    assert entry in text_of("site.yaml")
    assert f"site.yaml:13: This entry of ContainerImagePrepare {cause}" in checklist_text()
    assert "now has" not in checklist_text()


def test_images_that_were_not_read_are_in_the_checklist():
    converted(passing("images.yaml"), absent={"images.yaml": "images"})
    assert "images.yaml was not read. If it sets ContainerImagePrepare" in checklist_text()


def with_functions(value, *changes):
    sshd = "  default_route_networks: [ControlPlane]\n  ServicesDefault:\n"
    service = "OS::TripleO::Services::NeutronSriovHostConfig"
    template = f"{STOCK}/../deployment/deprecated/neutron/neutron-sriov-host-config.yaml"
    return converted(
        ("roles.yaml", sshd, f"{sshd}    - {service}\n"),
        ("site.yaml", "resource_registry:\n", f"resource_registry:\n  {service}: {template}\n"),
        setting(value),
        *changes,
    )


@pytest.mark.parametrize(
    "value",
    [
        "NeutronSriovNumVFs: 'eno1:4,ens2:8:switchdev'",
        "EdgeParameters: {NeutronSriovNumVFs: ['eno1:4:legacy', 'ens2:8:switchdev']}",
    ],
)
def test_virtual_functions_move_into_the_layout(value):
    assert with_functions(value) == []
    layout = " ".join(text_of("nics/Edge.j2").split())
    assert "members: - type: sriov_pf name: eno1 mtu: " in layout
    assert "primary: true numvfs: 4 promisc: false - type: vlan" in layout
    assert layout.endswith("sriov_pf name: ens2 numvfs: 8 link_mode: switchdev promisc: false")
    assert "sriov_pf" not in text_of("nics/Core.j2")
    assert "NeutronSriov" not in str([data_of("site.yaml"), data_of("roles.yaml")])
    assert "will stop" not in checklist_text()
    assert "On Edge, the NIC layout now makes the virtual functions" in checklist_text()


def test_a_card_that_the_layout_may_have_under_a_number_is_not_added():
    (found,) = with_functions("NeutronSriovNumVFs: 'ens2:8'", ("site.yaml", "eno1", "nic1"))
    assert (found.severity, found.position[:2]) == ("error", ("site.yaml", 14))
    assert said([found]) == [
        'On Edge, "ens2:8" of NeutronSriovNumVFs was not converted: only the node knows whether '
        "the layout has that card already, as nic1. Give that card one entry in the layout, with "
        "type: sriov_pf, name: ens2, numvfs: 8, promisc: false."
    ]
    assert "sriov_pf" not in text_of("nics/Edge.j2")
    assert "now makes" not in checklist_text()


def test_a_file_of_own_port_templates_is_one_finding():
    save("port.yaml", "heat_template_version: rocky")
    types = [f"OS::TripleO::{role}::Ports::InternalApiPort" for role in ("Core", "Edge")]
    mappings = "".join(f"  {each}: port.yaml\n" for each in types)
    found = converted(("site.yaml", "resource_registry:\n", f"resource_registry:\n{mappings}"))
    assert [f.message for f in found if f.rule == "inexact-conversion"] == [
        f"Provisioning makes {types[0]} and {types[1]} now, so port.yaml is not used."
    ]
