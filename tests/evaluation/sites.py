"""The deployments on which the evaluator is compared with Heat."""

import ipaddress
import re
from pathlib import Path
from typing import NamedTuple

import yaml

import composer
from composer.templates.folder import FolderTree
from composer.templates.releases import RELEASES
from tests.evaluation.cloud import CTLPLANE
from tools.upstream import source_of

HA = ("docker-ha",)
ISOLATED = ("network-isolation", "network-environment")
HEAT_NICS = ("net-single-nic-with-vlans",)
IPV6 = ("network-isolation-v6", "network-environment-v6")
TLS = (
    "ssl/enable-internal-tls",
    "ssl/tls-everywhere-endpoints-dns",
    "services/haproxy-public-tls-certmonger",
)
CEPH_ANSIBLE = ("ceph-ansible/ceph-ansible",)
DPDK = ("services/neutron-ovs-dpdk",)
V2 = "network-data-samples/default-network-isolation.yaml"

SMALL = {"Controller": 1, "Compute": 1}
USUAL = {"Controller": 3, "Compute": 2}
WITH_CEPH = {**SMALL, "CephStorage": 3}
WITH_DPDK = {"Controller": 1, "ComputeOvsDpdk": 2}
WITH_LEAF = {**SMALL, "ComputeLeaf1": 2}

_MISTRAL = ("OS::Mistral::Workflow", "OS::TripleO::WorkflowSteps")
_DPDK = {
    "ComputeOvsDpdkParameters": {
        "KernelArgs": "default_hugepagesz=1GB hugepagesz=1G hugepages=32 iommu=pt",
        "IsolCpusList": "2-19",
        "OvsPmdCoreList": "2,3",
        "OvsDpdkSocketMemory": "1024,1024",
        "NovaReservedHostMemory": 8192,
    }
}
_NAMED = {
    "HostnameMap": {"overcloud-controller-0": "Ctl-A"},
    "ComputeHostnameFormat": "%stackname%-hv-%index%",
    "ComputeRemovalPolicies": [{"resource_list": [0]}],
    "ControllerIPs": {"internal_api": ["172.16.2.11", "172.16.2.12", "172.16.2.13"]},
    "InternalApiVirtualFixedIPs": [{"ip_address": "172.16.2.5"}],
    "CloudDomain": "example.org",
    "ExtraConfig": {"nova::debug": True},
    "ComputeExtraConfig": {"nova::compute::reserved_host_memory": 2048},
}


class Site(NamedTuple):
    release: str
    counts: dict
    environments: tuple = ()
    parameters: dict | None = None
    networks: str | None = None
    # A built-in role spec, which then gives the roles.
    spec: str | None = None


SITES = {
    "train-ha": Site("train", USUAL, HA + ISOLATED + HEAT_NICS, _NAMED),
    "wallaby-ha": Site("wallaby", USUAL, networks=V2),
    "queens-ha": Site("queens", USUAL, HA + ISOLATED + HEAT_NICS),
    "zed-isolated": Site("zed", SMALL, networks=V2),
    "victoria-isolated": Site("victoria", SMALL, ISOLATED),
    "rocky-default": Site("rocky", SMALL),
    "stein-ipv6": Site("stein", SMALL, HA + IPV6),
    "ussuri-tls": Site("ussuri", SMALL, ISOLATED + TLS),
    "train-leaves": Site("train", WITH_LEAF, ISOLATED, None, "network_data_subnets_routed.yaml"),
    "train-ceph": Site("train", WITH_CEPH, ISOLATED + CEPH_ANSIBLE),
    "wallaby-tls": Site("wallaby", SMALL, TLS, networks=V2),
    "wallaby-ceph": Site("wallaby", WITH_CEPH, ("cephadm/cephadm",), networks=V2),
    "train-dpdk": Site("train", WITH_DPDK, ("services/neutron-ovs", *DPDK), _DPDK),
    "wallaby-dpdk": Site("wallaby", WITH_DPDK, ("services/neutron-ovn-dpdk",), _DPDK, V2),
    "train-kubernetes": Site("train", {}, spec="k8s-ha"),
    "stein-openshift": Site("stein", {}, spec="openshift-ha"),
    "queens-kubernetes": Site("queens", {}, spec="multinode-k8s"),
    "wallaby-ipv6": Site("wallaby", SMALL, networks=V2.replace(".yaml", "-ipv6.yaml")),
    "wallaby-leaves": Site(
        "wallaby", WITH_LEAF, (), None, "network-data-samples/routed-networks.yaml"
    ),
    "train-tls": Site("train", SMALL, HA + ISOLATED + TLS),
    "queens-ceph": Site("queens", WITH_CEPH, CEPH_ANSIBLE),
    "zed-default": Site("zed", SMALL),
    "rocky-openshift": Site("rocky", {}, spec="openshift-ha"),
    "ussuri-default": Site("ussuri", SMALL),
}


class Written(NamedTuple):
    release: str
    tree: str
    roles_file: str
    networks_file: str | None
    # Relative paths lie in the tree.
    environments: list

    @property
    def arguments(self):
        files = [("-r", self.roles_file), ("-n", self.networks_file)]
        files += [("-e", path) for path in self.environments]
        named = [
            word for flag, path in files if path for word in (flag, str(Path(self.tree, path)))
        ]
        return ["--templates", self.tree, *named]


def write(site, folder):
    """Both sides get the same files, among them all that a client would generate."""
    release = RELEASES[site.release]
    tree = FolderTree(str(source_of("tripleo-heat-templates", site.release)))
    networks = tree.document(site.networks).data if site.networks else tree.default_networks.data
    stock = [f"environments/{name}.yaml" for name in site.environments]
    parameters = {f"{name}Count": count for name, count in site.counts.items()}
    parameters.update(site.parameters or {})
    if site.spec:
        composition = composer.compose(site.spec, release=site.release, templates_path=tree.root)
        composition.write(str(folder / "composed"))
        roles = yaml.safe_load(composition.emit("roles-data"))
        stock += [path.removeprefix(f"{tree.root}/") for path in composition.environments]
        stock += [str(folder / "composed/env.yaml")]
    else:
        roles = [_role(tree, name, networks) for name in site.counts]
    first = [path for path in _plan(tree) if path.startswith("environments/")]
    first += release.composing.ansible_environments
    undercloud = {"parameter_defaults": _generated(tree.render(roles, networks or []))}
    if release.client.merged_by == "heat":
        first += ["environments/deployed-server-environment.yaml"]
        first += ["environments/deployed-network-environment.yaml"] * bool(networks)
        # Given here, the lists stay as they are: the client would drop the services that are off.
        undercloud["parameter_defaults"] |= {
            f"{x['name']}Services": x["ServicesDefault"] for x in roles
        }
        _provision(undercloud, tree, roles, site.counts, networks or [])
    else:
        undercloud["resource_registry"] = dict.fromkeys(_MISTRAL, "OS::Heat::None")
    files = {"roles": roles, "undercloud": undercloud, "site": {"parameter_defaults": parameters}}
    for name, content in files.items():
        (folder / f"{name}.yaml").write_text(yaml.safe_dump(content, sort_keys=False))
    environments = [*first, str(folder / "undercloud.yaml"), *stock, str(folder / "site.yaml")]
    return Written(site.release, tree.root, str(folder / "roles.yaml"), site.networks, environments)


def _plan(tree):
    plan = tree.document("plan-environment.yaml").data if tree.has("plan-environment.yaml") else {}
    return [entry["path"] for entry in plan.get("environments", ())]


def _role(tree, name, networks):
    role = {**tree.stock_role(name.removesuffix("Leaf1")), "name": name}
    if name.endswith("Leaf1"):
        role = {key: value for key, value in role.items() if "deprecated_" not in key}
        leaves = {net["name"]: list(net.get("subnets", ())) for net in networks}
        role["networks"] = {
            net: {"subnet": leaves[net][-1]} for net in role["networks"] if leaves[net]
        }
        role["HostnameFormatDefault"] = "%stackname%-leaf1-%index%"
    return role


def _generated(catalog):
    from tripleo_common.constants import PASSWORD_PARAMETER_NAMES

    values = {
        "RootStackName": "overcloud",
        "StackAction": "CREATE",
        "DeployIdentifier": "1",
        "UpdateIdentifier": "",
        **dict.fromkeys(("CephAdminKey", "CephMdsKey", "CephMonKey"), "Q" * 38 + "=="),
        "UndercloudHostsEntries": ["192.0.2.1 undercloud.ctlplane"],
        "SoftwareConfigTransport": "POLL_SERVER_HEAT",
        "CephClusterFSID": "11111111-2222-3333-4444-555555555555",
        "EC2MetadataIp": "192.0.2.1",
        "ControlPlaneDefaultRoute": "192.0.2.1",
        "CtlplaneNetworkAttributes": CTLPLANE,
    }
    secret = (
        r"(Cookie|Credential\d|HashSuffix|[Kk]ey[s\d]?|Pass(phrase|word)|Pwd|Salt|Secret|Token)$"
    )
    for _, template in catalog.templates_mentioning(""):
        for name, parameter in template.parameters.items():
            if re.fullmatch(r"(Docker|Container)\w+Image|\w+ContainerImage", name):
                values.setdefault(name, f"registry.example.org/tripleo/{name.lower()}:v3.11")
            elif name in PASSWORD_PARAMETER_NAMES or (
                parameter.required and re.search(secret, name)
            ):
                # A Ceph key has the strictest form that any of these must have.
                key = f"{name[:38]:Q<38}=="
                values.setdefault(name, {"json": {}, "number": 1}.get(parameter.type, key))
    if "MigrationSshKey" in values:
        values["MigrationSshKey"] = {"public_key": "ssh-rsa AAAA", "private_key": "made-up"}
    keys = (f"/etc/keystone/fernet-keys/{number}" for number in "01")
    return {**values, "KeystoneFernetKeys": {path: {"content": "made-up"} for path in keys}}


def _provision(undercloud, tree, roles, counts, networks):
    """What the provisioning commands write, from Wallaby on."""
    subnets = {"ctlplane": {"ctlplane-subnet": {"ip_subnet": "192.0.2.0/24"}}}
    subnets.update({network["name_lower"]: network["subnets"] for network in networks})
    lower = {network["name"]: network["name_lower"] for network in networks}

    def port(network, subnet, number):
        facts = subnets[network].get(subnet) or next(iter(subnets[network].values()))
        block = ipaddress.ip_network(facts.get("ipv6_subnet") or facts["ip_subnet"])
        address = str(block[number])
        return {
            "ip_address": address,
            "ip_address_uri": f"[{address}]" if block.version == 6 else address,
            "ip_subnet": f"{address}/{block.prefixlen}",
        }

    def ctlplane(number):
        return {
            "fixed_ips": [{"ip_address": f"192.0.2.{number}"}],
            "subnets": [{"cidr": "192.0.2.0/24", "ip_version": 4}],
            "network": {"tags": ["192.0.2.0/24"]},
        }

    nodes, servers = {}, {}
    for role in roles:
        pattern = role.get("HostnameFormatDefault", f"%stackname%-{role['name'].lower()}-%index%")
        pattern = pattern.replace("%stackname%", "overcloud")
        for index in range(counts[role["name"]]):
            name, number = pattern.replace("%index%", str(index)), 20 + len(nodes)
            joined = {lower[n]: x["subnet"] for n, x in role["networks"].items() if n in lower}
            nodes[name] = {n: port(n, x, number) for n, x in {"ctlplane": "", **joined}.items()}
            servers[f"{name}-ctlplane"] = ctlplane(number)
    undercloud["parameter_defaults"].update(
        NodePortMap=nodes,
        DeployedServerPortMap=servers,
        VipPortMap={name: port(name, "", 5) for name in lower.values()},
        ControlPlaneVipData={"name": "control_virtual_ip", **ctlplane(5)},
    )
    undercloud["resource_registry"] = {
        "OS::TripleO::DeployedServer::ControlPlanePort": (
            f"{tree.root}/deployed-server/deployed-neutron-port.yaml"
        ),
        "OS::TripleO::Network::Ports::ControlPlaneVipPort": (
            f"{tree.root}/network/ports/deployed_vip_ctlplane.yaml"
        ),
    }
