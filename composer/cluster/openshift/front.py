"""What stands before the masters and the routers: a load balancer, Pacemaker or nothing."""

from typing import Any

from composer.base.addresses import host_address, is_dns_name
from composer.base.secrets import shown
from composer.cluster.exposure import API_ACCESS, DEAD_ENDPOINT
from composer.cluster.faults import Faults
from composer.cluster.groups import CLUSTER_TOPOLOGY
from composer.cluster.hosts import HOST_NAME
from composer.cluster.model import ApiAccess, Cluster, HostGroup, LoadBalancer, VirtualAddress
from composer.cluster.openshift.passwords import check_secrets
from composer.cluster.openshift.section import OPENSHIFT_UNUSED, OPENSHIFT_VERSION, OpenShiftSection
from composer.cluster.secrets import ENVIRONMENT
from composer.spec.openshift import BALANCER, SECTION
from composer.spec.rules import HOST_ADDRESS, REPEATED_HOST

HOSTNAME = "openshift_master_cluster_hostname"
PUBLIC_HOSTNAME = "openshift_master_cluster_public_hostname"
ROUTER_PORTS = {"http": 80, "https": 443}

_PASSWORD = "openshift_master_cluster_password"
_DEFAULT_PASSWORD = {ENVIRONMENT: "OPENSHIFT_CLUSTER_PASSWORD"}
_PACEMAKER = (SECTION, "pacemaker")


class ApiFrontend:
    def __init__(self, cluster: Cluster, section: OpenShiftSection) -> None:
        self._cluster, self._section = cluster, section
        self._masters = cluster.members(cluster.groups["masters"])
        self.hosts = cluster.members(cluster.groups["lb"])
        self.port: int = section.value("openshift_master_api_port")
        self._settings = section.get("pacemaker", {})
        self.pacemaker = section.get("ha", "pacemaker" if self._settings else "") == "pacemaker"
        self._vip = self._settings.get("vip") if self.pacemaker else None
        self._public_vip = self._settings.get("public_vip", self._vip) if self.pacemaker else None
        self._given = section.get("hostname", self._vip)
        # With one host before the API, or one behind it, its name will do.
        only, *others = self.hosts or self._masters
        self.hostname: str | None = self._given or (None if others else only.name)
        other_vip = self._public_vip if self._public_vip != self._vip else None
        self._public = section.get("public_hostname", other_vip)
        # The installer's own HAProxy serves routers only where an inventory can tell it to.
        self.takes_routers = bool(self.hosts) and section.version.balancer_ports

    def description(self) -> str:
        if self.pacemaker:
            return "Pacemaker's virtual address"
        if self.hosts:
            return "the lb hosts"
        return "a load balancer" if len(self._masters) > 1 else "the master"

    def variables(self) -> dict[str, Any]:
        variables = {
            "openshift_master_cluster_method": "pacemaker" if self.pacemaker else "native",
            HOSTNAME: self._given,
            PUBLIC_HOSTNAME: self._public,
            self._section.name_of("openshift_master_default_subdomain"): self._section.get(
                "apps_domain"
            ),
        }
        if self.pacemaker:
            variables["openshift_master_cluster_vip"] = self._vip
            variables["openshift_master_cluster_public_vip"] = self._public_vip
            variables[_PASSWORD] = self._settings.get("password", _DEFAULT_PASSWORD)
        # The API server serves the console, but the console's URL has a port of its own.
        if "openshift_master_api_port" in self._section.vars:
            variables["openshift_master_console_port"] = self.port
        return {name: value for name, value in variables.items() if value is not None}

    def access(self) -> tuple[ApiAccess, ...]:
        if self.hostname is None:
            return ()
        nodes, how = self._cluster.members(self._cluster.groups["nodes"]), self.description()
        return (
            ApiAccess("nodes", nodes, f"https://{self.hostname}:{self.port}", how),
            ApiAccess("clients", (), f"https://{self._public or self.hostname}:{self.port}", how),
        )

    def balancers(self) -> tuple[LoadBalancer, ...]:
        health, port = self._section.version.health_path, self.port
        api = LoadBalancer("openshift-api", None, port, self._masters, port, health, "source")
        infra = self._cluster.members(self._cluster.groups["infra"])
        routers = (
            LoadBalancer(f"openshift-router-{name}", None, number, infra, number, None, "source")
            for name, number in ROUTER_PORTS.items()
        )
        return tuple(routers) if self.pacemaker else (api, *routers)

    def entrances(self) -> tuple[HostGroup, ...]:
        groups = self._cluster.groups
        api = () if self.pacemaker else (groups["lb" if self.hosts else "masters"],)
        return api if self.takes_routers else (*api, groups["infra"])

    def virtual_addresses(self) -> tuple[VirtualAddress, ...]:
        holders = self._cluster.groups["masters"]
        keys = {self._public_vip: "public_vip", self._vip: "vip"}
        return tuple(
            VirtualAddress(address, holders, address == self._public_vip, (*_PACEMAKER, key))
            for address, key in keys.items()
            if address
        )

    def check(self, faults: Faults) -> None:
        for key in ("hostname", "public_hostname", "apps_domain"):
            if self._section.get(key) is not None:
                self._check_name(key, self._section.get(key), faults)
        if self.pacemaker:
            self._check_pacemaker(faults)
        elif self._settings:
            message = "openshift.pacemaker has no effect: ha is native."
            fix = "Remove it, or set ha to pacemaker."
            faults.error(OPENSHIFT_UNUSED, _PACEMAKER, message, fix, at_key=True)
        if not self.pacemaker and self.port in ROUTER_PORTS.values():
            self._check_shared_port(faults)

    def _check_name(self, key: str, name: str, faults: Faults) -> None:
        path, may_be_address = (SECTION, key), key != "apps_domain"
        if not is_dns_name(name) and not (may_be_address and _is_ipv4(name)):
            wanted = "a lower-case DNS name" + (" or an IPv4 address" if may_be_address else "")
            message = f"{shown('', name)} is not {wanted}."
            faults.error(HOST_NAME, path, message, "Write it with no scheme, port or wildcard.")
            return
        node = next((n for n in self._cluster.all_nodes if name in (n.name, n.address)), None)
        if node is None or not may_be_address or node in self.hosts:
            return
        fix = "Write the name of the load balancer or virtual address."
        if node not in self._masters:
            message = f"{name} is the host {node.name}, which is no master and no load balancer."
            faults.error(DEAD_ENDPOINT, path, message, fix)
        elif len(self._masters) > 1:
            message = f"{name} is one master, so the others cannot stand in for it."
            faults.warn(API_ACCESS, path, message, fix)

    def _check_shared_port(self, faults: Faults) -> None:
        groups = self._cluster.groups
        both = [role for role in groups["masters"].roles if role in groups["infra"].roles]
        if both or self.takes_routers:
            where = both[0] if both else "the lb hosts"
            message = f"The API and the routers would both need port {self.port} on {where}."
            path = self._section.path("openshift_master_api_port")
            faults.error(DEAD_ENDPOINT, path, message, "Give the API another port.")

    def _check_pacemaker(self, faults: Faults) -> None:
        version = self._section.version
        path = (SECTION, "ha") if self._section.get("ha") else _PACEMAKER
        if not version.pacemaker:
            message = (
                f"OpenShift {version.name} cannot run under Pacemaker: openshift-ansible refuses "
                "it from 3.2 on, and its code is gone from 3.9."
            )
            fix = f"Use ha: native with a role that runs {BALANCER}, or version 3.1."
            faults.error(OPENSHIFT_VERSION, path, message, fix, at_key=True)
            return
        if len(self._masters) == 1:
            message = "Pacemaker moves the API between masters, and there is only one."
            faults.error(CLUSTER_TOPOLOGY, path, message, "Add masters, or remove it.", True)
        if self.hosts:
            message = "Under Pacemaker one master is active, so a load balancer has no use."
            fix = "Remove the role, or use ha: native."
            faults.error(CLUSTER_TOPOLOGY, ("roles", self.hosts[0].role), message, fix, True)
        if self._vip is None:
            message = "Pacemaker needs a virtual address for the API."
            fix = "Set openshift.pacemaker.vip to a free address on the masters' network."
            faults.error(DEAD_ENDPOINT, path, message, fix, at_key=True)
        for address, _, _, place in self.virtual_addresses():
            owner = next((n for n in self._cluster.all_nodes if n.address == address), None)
            if not _is_ipv4(address):
                message = f"{shown('', address)} is not the IPv4 address of a host."
                faults.error(HOST_ADDRESS, place, message, "Write one, with no prefix length.")
            elif owner:
                message = f"The address {address} is already that of {owner.name}."
                faults.error(REPEATED_HOST, place, message, "Choose one that no host has.")
        if self._vip and self._public_vip != self._vip:
            message = "openshift-ansible gives both addresses one resource name, which pcs refuses."
            fix = "Remove public_vip, or rename the second one in roles/openshift_master_cluster."
            faults.warn(API_ACCESS, (*_PACEMAKER, "public_vip"), message, fix, at_key=True)
        if "password" in self._settings:
            check_secrets(self._settings["password"], (*_PACEMAKER, "password"), _PASSWORD, faults)


def _is_ipv4(text: str) -> bool:
    return ":" not in text and host_address(text) is not None
