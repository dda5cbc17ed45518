"""A sound site with isolated networks, as data that can be changed before it is written."""

import yaml

from tests.deploy.harness import RELEASES, TEMPLATES
from tools.upstream import source_of

# Heat's time goes into services and ports, of which most verdicts need few.
_FEW_NETWORKS = ["External", "InternalApi", "Tenant"]
_FEW_SERVICES = ["Kernel", "Podman", "Sshd", "Timesync", "Timezone", "TripleoPackages"]
_NETWORKS = {
    "External": ("external", 10, "203.0.113"),
    "InternalApi": ("internal_api", 20, "172.16.2"),
    "Storage": ("storage", 30, "172.16.1"),
    "StorageMgmt": ("storage_mgmt", 40, "172.16.3"),
    "Tenant": ("tenant", 50, "172.16.0"),
}
PROVISIONING_RELEASES = ("wallaby", "zed")


class Changes(list):
    """`@CHANGES.on("zed")` notes a function that changes a site of those releases, or of any."""

    def on(self, *releases):
        return lambda change: self.append((change, releases or RELEASES)) or change


class Site:
    def __init__(self, release, chance, *, stock_roles):
        self.release, self.chance, self.pick = release, chance, chance.choice
        self.tree = source_of("tripleo-heat-templates", release)
        self.provisions = release in PROVISIONING_RELEASES
        self.roles = [self._role(name, stock_roles) for name in ("Controller", "Compute")]
        self.networks = [
            self._network(name) for name in (_NETWORKS if stock_roles else _FEW_NETWORKS)
        ]
        self.parameters = {"ControllerCount": 1, "ComputeCount": 1, "NtpServer": ["192.0.2.123"]}
        self.registry = {}
        self.files = {"roles.yaml": self.roles, "networks.yaml": self.networks}
        # Each is a flag with its values.
        self.flags = [["--templates"], ["-r", "roles.yaml"], ["-n", "networks.yaml"]]
        if self.provisions:
            self.nodes = self.files["nodes.yaml"] = [self._nodes(role) for role in self.roles]
            with_vip = [network["name_lower"] for network in self.networks if network["vip"]]
            self.vips = self.files["vips.yaml"] = [{"network": n} for n in ("ctlplane", *with_vip)]
            self.flags += [["-b", "nodes.yaml"], ["--vip-file", "vips.yaml"]]
        else:
            self.include(self.stock("network-isolation.yaml"))
            self.include(self.stock("network-environment.yaml"))
        self.include(self.stock("net-single-nic-with-vlans.yaml"))
        self.include("site.yaml", {"parameter_defaults": self.parameters})

    @staticmethod
    def stock(name):
        return f"{TEMPLATES}/environments/{name}"

    def include(self, path, content=None):
        self.flags.append(["-e", path])
        if content is not None:
            self.files[path] = content

    def flag(self, name):
        return next(words for words in self.flags if words[0] == name)

    def drop(self, *names):
        self.flags = [words for words in self.flags if words[0] not in names]

    def write(self, folder):
        """Gives the deploy's arguments."""
        if self.registry:
            self.files["site.yaml"]["resource_registry"] = self.registry
        for name, content in self.files.items():
            text = content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False)
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        return [word for words in self.flags for word in words]

    def _role(self, name, stock):
        (role,) = yaml.safe_load((self.tree / f"roles/{name}.yaml").read_text())
        if not stock:
            role["ServicesDefault"] = [f"OS::TripleO::Services::{each}" for each in _FEW_SERVICES]
            role["networks"] = {
                n: role["networks"][n] for n in _FEW_NETWORKS if n in role["networks"]
            }
        return role

    def _network(self, name):
        lower, vlan, prefix = _NETWORKS[name]
        subnet = {
            "vlan": vlan,
            "ip_subnet": f"{prefix}.0/24",
            "gateway_ip": f"{prefix}.1",
            "allocation_pools": [{"start": f"{prefix}.100", "end": f"{prefix}.199"}],
        }
        subnets = {"subnets": {f"{lower}_subnet": subnet}} if self.provisions else subnet
        return {"name": name, "name_lower": lower, "vip": name != "Tenant", **subnets}

    def _nodes(self, role):
        networks = [{"network": _NETWORKS[name][0]} for name in role["networks"]]
        return {
            "name": role["name"],
            "count": self.parameters[f"{role['name']}Count"],
            "defaults": {"networks": [{"network": "ctlplane", "vif": True}, *networks]},
        }
