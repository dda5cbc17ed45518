"""The URL by which each node reaches the API, and whether anything answers there."""

from composer.base.addresses import host_address, is_dns_name, parse_address, with_port
from composer.base.secrets import shown
from composer.cluster.exposure import API_ACCESS, DEAD_ENDPOINT
from composer.cluster.faults import Faults
from composer.cluster.kubernetes.variables import KubesprayVariables
from composer.cluster.model import ApiAccess, ClusterNode, LoadBalancer
from composer.spec.rules import HOST_ADDRESS

BALANCER = "loadbalancer_apiserver"
_LOCAL = "loadbalancer_apiserver_localhost"
_NAME = "apiserver_loadbalancer_domain_name"
_BIND = "kube_apiserver_bind_address"
_WITHOUT_KUBE_PROXY = ("kube_proxy_remove", "cilium_kube_proxy_replacement", "calico_bpf_enabled")

_OWN = "their own API server"
_PROXY = "a local proxy to every master"
_FIRST = "the first master"
_EXTERNAL = "the load balancer"


class KubernetesApi:
    """Kubespray's kube_apiserver_endpoint. `workers` are those that are not masters too."""

    def __init__(
        self,
        variables: KubesprayVariables,
        masters: tuple[ClusterNode, ...],
        workers: tuple[ClusterNode, ...],
    ) -> None:
        self._variables = variables
        self._version = version = variables.version
        self._masters, self._workers = masters, workers
        self.port: int = variables["kube_apiserver_port"]
        self._proxy_port: int = variables[version.proxy_port_variable] or self.port
        self._bind: str = variables[_BIND]
        self._wildcard: str = version.defaults[_BIND]
        bound = parse_address(self._bind)
        self._bound_to = str(bound) if bound and not bound.is_unspecified else None
        self._external = variables[BALANCER] or {}
        self._external_port: int = self._external.get("port", self.port)
        self._external_used = bool(self._external) and (
            "port" in self._external or not version.balancer_needs_port
        )
        self._local = not self._external if variables[_LOCAL] is None else variables[_LOCAL]
        self._proxy_on_masters = (
            self._local and version.proxy_on_bound_masters and self._bind != self._wildcard
        )

    def access(self) -> tuple[ApiAccess, ...]:
        routes = (
            ("masters", self._masters, self._route(master=True)),
            ("workers", self._workers, self._route(master=False)),
        )
        return tuple(
            ApiAccess(who, nodes, f"https://{with_port(host, port)}", how)
            for who, nodes, (how, host, port) in routes
            if nodes
        )

    def balancers(self) -> tuple[LoadBalancer, ...]:
        if not self._external:
            return ()
        address = host_address(self._external["address"])
        servers = tuple(
            node._replace(address=self._bound_to or node.address) for node in self._masters
        )
        anonymous = self._variables["kube_api_anonymous_auth"]
        health_path = self._version.health_path if anonymous else None
        front = str(address) if address else None
        return (
            LoadBalancer(
                "kubernetes-api", front, self._external_port, servers, self.port, health_path
            ),
        )

    def _route(self, *, master: bool) -> tuple[str, str, int]:
        direct = master or self._local
        if self._external_used and (self._version.balancer_first or not direct):
            unnamed = "localhost" if self._local else self._external["address"]
            name = self._variables[_NAME] or self._version.balancer_name or unnamed
            if name != "localhost":
                return _EXTERNAL, name, self._external_port
            return (
                _OWN if master and not self._proxy_on_masters else _PROXY,
                name,
                self._external_port,
            )
        if master:
            return _OWN, self._bind.replace(self._wildcard, "127.0.0.1"), self.port
        if self._local:
            return _PROXY, "localhost", self._proxy_port
        return _FIRST, self._masters[0].address or self._masters[0].name, self.port

    def check(self, faults: Faults) -> None:
        if self._external:
            self._check_balancer(faults)
            self._check_localhost(faults)
        self._check_kube_proxy(faults)
        problem = self._bind_problem()
        if problem:
            faults.error(DEAD_ENDPOINT, self._variables.path(_BIND), *problem)
        if len(self._masters) > 1 and self._workers and self._route(master=False)[0] == _FIRST:
            message = (
                f"Workers reach the API only through {self._masters[0].name}, so the other "
                "masters cannot stand in for it."
            )
            fix = f"Set {_LOCAL} to true, or give {BALANCER} an address and a port."
            faults.warn(API_ACCESS, self._variables.path(_LOCAL, BALANCER), message, fix)

    def _check_balancer(self, faults: Faults) -> None:
        tag, text = self._version.tag, self._external["address"]
        path = self._variables.path(BALANCER)
        address = host_address(text)
        # A version with a name of its own for the balancer writes the address into /etc/hosts.
        if not address and (self._version.balancer_name or not is_dns_name(text)):
            message = f"{shown('', text)} is not an IP address that a load balancer can have."
            fix = f"Write one address; a name goes in vars.{_NAME}."
            faults.error(HOST_ADDRESS, (*path, "address"), message, fix)
        elif not self._external_used:
            message = f"Kubespray {tag} sends no node to a load balancer that has no port."
            faults.warn(API_ACCESS, path, message, f"Add port: {self.port}.", at_key=True)
        elif ":" in self._route(master=False)[1]:
            message = f"Kubespray {tag} gives kubeadm this address and its port without brackets."
            fix = f"Set vars.{_NAME} to a DNS name for the address."
            faults.warn(API_ACCESS, (*path, "address"), message, fix)
        elif self._local and self._route(master=False)[0] == _EXTERNAL:
            message = f"With Kubespray {tag}, nodes use the load balancer and not the local proxy."
            faults.warn(API_ACCESS, self._variables.path(_LOCAL), message, f"Remove {_LOCAL}.")
        for node in self._masters if address and self._external_port == self.port else ():
            if str(address) == (self._bound_to or node.address):
                message = f"The API server of {node.name} already listens on this address and port."
                fix = "Give the load balancer another address or port."
                faults.error(DEAD_ENDPOINT, (*path, "address"), message, fix)

    def _check_localhost(self, faults: Faults) -> None:
        for master, nodes in ((False, self._workers), (True, self._masters)):
            how, host, port = self._route(master=master)
            listening = self.port if how == _OWN else self._proxy_port if self._local else None
            if nodes and host == "localhost" and port != listening:
                message = (
                    f"Kubespray {self._version.tag} would send {'masters' if master else 'workers'}"
                    f" to https://localhost:{port}, where nothing listens."
                )
                fix = f"Set {_LOCAL} to false, or name the load balancer in vars.{_NAME}."
                faults.error(DEAD_ENDPOINT, self._variables.path(_NAME, _LOCAL), message, fix)
                return

    def _check_kube_proxy(self, faults: Faults) -> None:
        """All nodes share kube-proxy's one URL, which must suit the masters."""
        replaced = any(self._variables.given.get(name) for name in _WITHOUT_KUBE_PROXY)
        proxied = self._workers and self._local and not self._external and not replaced
        if proxied and self._version.kube_proxy_assumes_port and self._proxy_port != self.port:
            name = self._version.proxy_port_variable
            message = (
                f"Kubespray {self._version.tag} would send the workers' kube-proxy to "
                f"https://127.0.0.1:{self.port}, while their proxy listens on {self._proxy_port}."
            )
            fix = f"Remove {name}, or give kube_apiserver_port the same value."
            faults.error(DEAD_ENDPOINT, self._variables.path(name), message, fix)

    def _bind_problem(self) -> tuple[str, str] | None:
        """Why the bind address leaves some node without an API, and the fix."""
        tag, address = self._version.tag, parse_address(self._bind)
        remove = f"Remove {_BIND}: the default listens on every address."
        if address is None or address.is_multicast:
            return f"{shown('', self._bind)} is not an IP address to listen on.", remove
        if address.version == 6 and "ipv6_stack" not in self._version.defaults:
            return f"Kubespray {tag} cannot write a URL for an IPv6 bind address.", remove
        how, host, port = self._route(master=True)
        if how == _OWN and host != "localhost" and self._bind != self._wildcard:
            if address.is_unspecified:
                url = f"https://{with_port(host, port)}"
                cause = "which the API's certificate does not cover"
                return f"Kubespray {tag} would send masters to {url}, {cause}.", remove
            if host != self._bind:
                fix = f"Write it in full: {address.exploded}." if address.version == 6 else remove
                return f"Kubespray {tag} would garble this address into {host}.", fix
        if self._proxy_on_masters and not self._bound_to and self._proxy_port == self.port:
            return f"The local proxy and the API server would both need port {self.port}.", remove
        unreached = self._unreached(loopback=address.is_loopback) if self._bound_to else None
        return (unreached, remove) if unreached else None

    def _unreached(self, *, loopback: bool) -> str | None:
        first = self._masters[0]
        if len(self._masters) > 1:
            return f"All {len(self._masters)} masters would listen only on {self._bound_to}."
        if first.address == self._bound_to or not (first.address or loopback):
            return None
        routes = {access.how for access in self.access()}
        if routes & {_PROXY, _FIRST} or (loopback and _EXTERNAL in routes):
            target = first.address or first.name
            return f"Nodes are sent to {target}, but the API would listen only on {self._bound_to}."
        return None
