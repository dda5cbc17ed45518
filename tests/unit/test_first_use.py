"""What public repositories showed when they were first put under `check`."""

from pathlib import Path

import pytest

import composer
from tests.train_site import FILES, write_site
from tests.unit.adopting import STOCK, in_own_folder, run, save  # noqa: F401
from tests.unit.deployments import said

PORT = "OS::TripleO::Controller::Ports::StoragePort"


def checked(*changes, release="16.2"):
    write_site(Path.cwd(), changes)
    findings = composer.check(script="deploy.sh", release=release, path_map={"/home/stack": "."})
    return [finding for finding in findings if finding.severity != "note"]


@pytest.mark.parametrize(("tree", "is_refused"), [("", False), ("/home/stack/tht", True)])
def test_a_tree_beside_a_script_stands_in_for_the_scripts_own(tree, is_refused):
    save("site.yaml", f"resource_registry: {{{PORT}: {STOCK}/../network/ports/storage.yaml}}")
    save("deploy.sh", f"openstack overcloud deploy --templates {tree} -e site.yaml")
    findings = composer.check(["--templates", "11.6.0"], script="deploy.sh", quick=True)
    fixes = [finding.fix for finding in findings if finding.rule == "unrendered-path"]
    assert fixes == ["Write /home/stack/tht/network/ports/storage.yaml."] * is_refused


def test_missing_network_data_is_one_error_and_is_named_as_unread():
    write_site(Path.cwd(), [])
    (name,) = (name for name in FILES if name.startswith("network"))
    Path(name).unlink()
    report = run("check --release 16.2 --script deploy.sh --map /home/stack=.").stdout
    assert [line.rpartition(" ")[2] for line in report.splitlines() if ": error:" in line] == [
        "[missing-file]"
    ]
    assert f"Not examined: {name}, which could not be read" in report


@pytest.mark.parametrize(
    ("release", "severity", "ending"),
    [
        ("16.2", "error", "Declare each under parameters there, or map a template that is made"),
        ("16.0", "warning", "Red Hat OpenStack 16.0 is older than the catalog, and may give less."),
    ],
)
def test_a_port_template_of_an_earlier_build_is_one_finding(release, severity, ending):
    save("port.yaml", "heat_template_version: rocky\nparameters: {ControlPlaneIP: {type: string}}")
    mappings = f"{PORT}: port.yaml, {PORT.replace('Controller', 'Compute')}: port.yaml"
    save("site.yaml", f"resource_registry: {{{mappings}}}")
    findings = composer.check(["-e", "site.yaml"], release=release)
    (found,) = (finding for finding in findings if finding.rule == "refused-property")
    assert found.severity == severity
    assert said([found])[0].partition("port.yaml does not declare. ")[2].startswith(ending)


@pytest.mark.parametrize(
    ("flags", "severity"),
    [([], "error"), (["-e", f"{STOCK}/deployed-server-environment.yaml"], "warning")],
)
def test_the_control_plane_of_preprovisioned_nodes_may_be_set_up_already(flags, severity):
    save(
        "nics.yaml",
        """
        heat_template_version: rocky
        resources:
          OsNetConfigImpl:
            type: OS::Heat::SoftwareConfig
            properties:
              config:
                str_replace:
                  template: $network_config
                  params:
                    $network_config:
                      network_config: [{type: interface, name: nic2, use_dhcp: false}]
        """,
    )
    save("site.yaml", "resource_registry: {OS::TripleO::Compute::Net::SoftwareConfig: nics.yaml}")
    findings = composer.check(["--templates", *flags, "-e", "site.yaml"], release="16.2")
    assert [f.severity for f in findings if f.rule == "network-not-on-nic"] == [severity]


def test_a_gateway_outside_its_subnet_is_said_once():
    found = checked(("site.yaml", "DefaultRoute: 10.9.0.1", "DefaultRoute: 10.8.0.1"))
    assert [(f.rule, f.severity) for f in found] == [("unreachable-route", "error")]


@pytest.mark.parametrize(("release", "rules"), [("17.1", []), ("16.2", ["unknown-parameter"])])
def test_provisioning_writes_port_maps_though_there_are_no_networks(release, rules):
    save("nodes.yaml", "parameter_defaults: {NodePortMap: {a: {ctlplane: {}}}}")
    findings = composer.check(["-e", "nodes.yaml"], release=release)
    assert [f.rule for f in findings if f.key == "NodePortMap" and f.severity != "note"] == rules


def test_fixes_that_need_no_tree():
    save("dns.yaml", "parameter_defaults: {DnsServers: [192.0.2.53]}")
    flags = ["-e", "dns.yaml", "-e", "inject-trust-anchor-hiera.yaml"]
    assert {f.fix for f in composer.check(flags, release="17.1") if f.severity != "note"} == {
        "Set dns_nameservers for the control plane's subnets in undercloud.conf.",
        "If it is kept out of git, add --absent inject-trust-anchor-hiera.yaml=secrets",
    }


def test_mappings_into_an_absent_folder_are_one_finding():
    paths = {PORT: "network/ports/storage", "OS::TripleO::Network::Storage": "network/storage"}
    mappings = ", ".join(f"{key}: /rendered/{path}.yaml" for key, path in paths.items())
    save("site.yaml", f"resource_registry: {{{mappings}}}")
    assert said(composer.check(["-e", "site.yaml"], release="16.2")) == [
        f"{PORT} is mapped to /rendered/network/ports/storage.yaml, which does not exist. "
        "Nor does the folder /rendered, to which 2 mappings lead. "
        f"Did you mean {STOCK.removesuffix('/environments')}/network/ports/storage.yaml?"
    ]


def test_the_port_templates_of_an_earlier_build_are_doubted_once():
    for name in "ab":
        save(f"{name}.yaml", "heat_template_version: rocky\nparameters: {ControlPlaneIP: {}}")
    mappings = f"{PORT}: a.yaml, {PORT.replace('Storage', 'Tenant')}: b.yaml"
    save("site.yaml", f"resource_registry: {{{mappings}}}")
    findings = composer.check(["-e", "site.yaml"], release="16.1")
    (found,) = (finding for finding in findings if finding.rule == "refused-property")
    assert " does not declare. The same goes for 1 more. Red Hat OpenStack 16.1 " in found.message


@pytest.mark.parametrize(
    ("name", "rule", "fix"),
    [
        ("PodmanPuppetProcessCount", "unknown-parameter", "Did you mean DockerPuppetProcessCount?"),
        ("GpuCount", "absent-role", "Pass roles data that has Gpu with -r"),
        ("GpuRemovalPoliciesMode", "absent-role", "Pass roles data that has Gpu with -r"),
    ],
)
def test_a_setting_with_a_wrong_first_word_names_no_role(name, rule, fix):
    save("site.yaml", f"parameter_defaults: {{{name}: 2}}")
    (found,) = composer.check(["-e", "site.yaml"], release="16.2")
    assert (found.rule, found.fix[: len(fix)]) == (rule, fix)


@pytest.mark.parametrize(
    ("mappings", "severity", "fix"),
    [
        ("datacentre:br-ex,data:br-link0", "warning", "Add it to the layout, or give the role"),
        ("datacentre:br-ext", "error", "Its bridge is br-ex: use one name in both."),
    ],
)
def test_a_stock_layout_has_no_spare_bridge_of_other_roles(mappings, severity, fix):
    save("site.yaml", f"parameter_defaults: {{NeutronBridgeMappings: '{mappings}'}}")
    stock = [f"-e{STOCK}/network-{name}.yaml" for name in ("isolation", "environment")]
    findings = composer.check(["--templates", *stock, "-e", "site.yaml"], release="16.2")
    found = [(f.severity, f.fix[: len(fix)]) for f in findings if f.rule == "missing-bridge"]
    assert found == [(severity, fix)]


@pytest.mark.parametrize(
    ("target", "severity", "message"),
    [
        ("169.254.169.254/32", "warning", "the route to the metadata service has no next hop."),
        ("192.0.2.0/24", "error", "this route has no next hop."),
    ],
)
def test_a_node_does_without_its_route_to_the_metadata_service(target, severity, message):
    routes = f"[{{ip_netmask: {target}, next_hop: ''}}]"
    save("nics.j2", f"network_config: [{{type: interface, name: nic1, routes: {routes}}}]")
    save("site.yaml", "parameter_defaults: {ComputeNetworkConfigTemplate: /home/stack/nics.j2}")
    findings = composer.check(["-e", "site.yaml"], release="17.1", path_map={"/home/stack": "."})
    found = [(f.severity, f.message) for f in findings if f.rule == "nic-schema"]
    assert found == [(severity, f"On Compute {message}")]


@pytest.mark.parametrize(("count", "severities"), [(0, ["note", "note"]), (1, ["error", "note"])])
def test_an_absent_role_weighs_the_same_where_heat_merges_the_files(count, severities):
    save(
        "site.yaml", f"parameter_defaults: {{NetworkerCount: {count}, NetworkerExtraConfig: {{}}}}"
    )
    findings = composer.check(["-e", "site.yaml"], release="17.1")
    assert [f.severity for f in findings if f.rule == "absent-role"] == severities


@pytest.mark.parametrize(("entry", "count"), [("a: ens1", 0), ("'a:ens2'", 1)])
def test_a_device_mapping_that_yaml_made_a_map_names_no_card(entry, count):
    save("nics.j2", "network_config: [{type: sriov_pf, name: ens1, numvfs: 2}]")
    save(
        "site.yaml",
        f"""
        parameter_defaults:
          ComputeServices: [OS::TripleO::Services::NeutronSriovAgent]
          ComputeNetworkConfigTemplate: /home/stack/nics.j2
          NeutronPhysicalDevMappings: [{entry}]
        """,
    )
    flags = ["-e", f"{STOCK}/services/neutron-sriov.yaml", "-e", "site.yaml"]
    findings = composer.check(flags, release="17.1", path_map={"/home/stack": "."})
    assert [f.rule for f in findings].count("nic-device-mismatch") == count
