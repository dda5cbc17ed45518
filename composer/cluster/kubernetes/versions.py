"""What differs between the supported versions of Kubespray."""

from collections.abc import Mapping
from typing import Any

from composer.base.record import Record

SECTION = "kubernetes"


class KubesprayVersion(Record):
    tag: str
    # The major versions of CentOS and RHEL that it supports on nodes.
    systems: tuple[int, ...]
    # As its requirements.txt has it.
    ansible: str
    # The package of the Python for that Ansible, unless the undercloud's own will do.
    python: str | None
    group_names: Mapping[str, str]
    plugins: tuple[str, ...]
    # The variables that ports and endpoints follow, with their defaults.
    defaults: Mapping[str, Any]
    # What other versions have a variable for, and this one has built in.
    constants: Mapping[str, Any]
    proxy_port_variable: str
    # Whether the external load balancer comes before a master's own API and the local proxy.
    balancer_first: bool
    # Whether a load balancer without a port is ignored.
    balancer_needs_port: bool
    # The name that nodes use for the load balancer; None means its address, or localhost.
    balancer_name: str | None
    # Whether a master that binds to anything but the default wildcard also runs the local proxy.
    proxy_on_bound_masters: bool
    # What gives the size of Calico's address blocks.
    calico_block_variable: str
    health_path: str
    # The controller manager's and the scheduler's authenticated ports.
    control_ports: tuple[int, ...]
    # The client port of the etcd cluster for events.
    events_port: int | None
    # Whether kube-proxy is sent to the API server's port on its own node, whatever the proxy's is.
    kube_proxy_assumes_port: bool
    # The variables without which it stops or downloads from a site that has closed.
    repairs: Mapping[str, Any]
    # Whether a Docker that it can install is still published.
    installs_docker: bool
    # Whether it uninstalls the runc package, and with it Podman.
    removes_runc: bool
    # Whether it has the checks of combinations that preflight.py repeats.
    checks_combinations: bool


_V2_4 = KubesprayVersion(
    tag="v2.4.0",
    systems=(7,),
    ansible="ansible>=2.4.0",
    python=None,
    group_names={
        "masters": "kube-master",
        "workers": "kube-node",
        "etcd": "etcd",
        "cluster": "k8s-cluster",
    },
    plugins=("calico", "flannel", "canal", "cloud", "contiv", "weave"),
    defaults={
        "kube_network_plugin": "calico",
        "kube_proxy_mode": "iptables",
        "kube_apiserver_port": 6443,
        "kube_apiserver_bind_address": "0.0.0.0",
        "kube_apiserver_node_port_range": "30000-32767",
        "kube_api_anonymous_auth": False,
        "loadbalancer_apiserver": None,
        "loadbalancer_apiserver_localhost": None,
        "apiserver_loadbalancer_domain_name": None,
        "nginx_kube_apiserver_port": None,
        "kube_service_addresses": "10.233.0.0/18",
        "kube_pods_subnet": "10.233.64.0/18",
        "kube_network_node_prefix": 24,
        "ipip": True,
        "ipip_mode": None,
        "calico_network_backend": "bird",
        "calico_felix_prometheusmetricsenabled": False,
        "calico_felix_prometheusmetricsport": 9091,
        "flannel_backend_type": "vxlan",
    },
    constants={
        "ipv4_stack": True,
        "ipv6_stack": False,
        "calico_pool_blocksize": 26,
        "calico_datastore": "etcd",
        "calico_bgp_listen_port": 179,
        "flannel_vxlan_port": 8472,
    },
    proxy_port_variable="nginx_kube_apiserver_port",
    balancer_first=False,
    balancer_needs_port=True,
    balancer_name="lb-apiserver.kubernetes.local",
    proxy_on_bound_masters=False,
    calico_block_variable="calico_pool_blocksize",
    health_path="/healthz",
    control_ports=(),
    events_port=None,
    kube_proxy_assumes_port=False,
    # Later versions turn swap off. This one only refuses a node that has any.
    repairs={"kubelet_fail_swap_on": False},
    installs_docker=False,
    removes_runc=False,
    checks_combinations=False,
)


def _without(values: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}


_DOCKER_CE = "https://download.docker.com/linux/centos"

_V2_11 = _V2_4._replace(
    tag="v2.11.0",
    ansible="ansible==2.7.12",
    plugins=(*_V2_4.plugins, "cilium", "cni", "kube-ovn", "kube-router", "macvlan"),
    defaults={
        **_without(_V2_4.defaults, "nginx_kube_apiserver_port"),
        "loadbalancer_apiserver_port": None,
        "kube_proxy_mode": "ipvs",
        "kube_api_anonymous_auth": True,
        "kubelet_max_pods": 110,
        "enable_nodelocaldns": True,
        "etcd_events_cluster_enabled": False,
        "calico_datastore": "etcd",
        "typha_enabled": False,
        "cilium_enable_prometheus": False,
    },
    constants={
        **_without(_V2_4.constants, "calico_pool_blocksize", "calico_datastore"),
        "cilium_tunnel_mode": "vxlan",
        "cilium_identity_allocation_mode": "kvstore",
        "cilium_agent_scrape_port": 9090,
    },
    proxy_port_variable="loadbalancer_apiserver_port",
    balancer_first=True,
    calico_block_variable="kube_network_node_prefix",
    control_ports=(10257, 10259),
    events_port=2381,
    kube_proxy_assumes_port=True,
    # It enables yum.dockerproject.org beside this repository, and yum stops on a dead one.
    repairs={
        "dockerproject_rh_repo_base_url": f"{_DOCKER_CE}/7/$basearch/stable",
        "dockerproject_rh_repo_gpgkey": f"{_DOCKER_CE}/gpg",
    },
    installs_docker=True,
)

_V2_31 = _V2_11._replace(
    tag="v2.31.0",
    systems=(9, 10),
    ansible="ansible==11.13.0",
    python="python3.11",
    group_names={
        "masters": "kube_control_plane",
        "workers": "kube_node",
        "etcd": "etcd",
        "cluster": "k8s_cluster",
    },
    plugins=(
        *("calico", "flannel", "cilium", "cloud", "cni", "custom_cni"),
        *("kube-ovn", "kube-router", "macvlan", "none"),
    ),
    defaults={
        **_without(_V2_11.defaults, "ipip", "ipip_mode"),
        **_V2_11.constants,
        "kube_apiserver_bind_address": "::",
        "enable_dual_stack_networks": False,
        "kube_service_addresses_ipv6": "fd85:ee78:d8a6:8607::1000/116",
        "kube_pods_subnet_ipv6": "fd85:ee78:d8a6:8607::1:0000/112",
        "kube_network_node_prefix_ipv6": 120,
        "etcd_metrics_port": None,
        "metallb_enabled": False,
        "metallb_memberlist_port": 7946,
        "calico_datastore": "kdd",
        "calico_network_backend": "vxlan",
        "calico_ipip_mode": "Never",
        "calico_vxlan_mode": "Always",
        "calico_vxlan_mode_ipv6": "Always",
        "calico_vxlan_port": 4789,
        "calico_wireguard_enabled": False,
        "calico_pool_blocksize": 26,
        "calico_pool_blocksize_ipv6": 122,
        "cilium_identity_allocation_mode": "crd",
        "cilium_enable_hubble": False,
        "cilium_encryption_enabled": False,
        "cilium_encryption_type": "ipsec",
        "cilium_agent_scrape_port": 9962,
        "cilium_operator_scrape_port": 9963,
    },
    constants={},
    balancer_needs_port=False,
    balancer_name=None,
    proxy_on_bound_masters=True,
    calico_block_variable="calico_pool_blocksize",
    health_path="/readyz",
    events_port=2383,
    repairs={},
    removes_runc=True,
    checks_combinations=True,
)

_V2_27 = _V2_31._replace(
    tag="v2.27.1",
    systems=(8, 9),
    ansible="ansible==9.13.0",
    plugins=(*_V2_31.plugins, "weave"),
    defaults={
        **_without(_V2_31.defaults, "ipv4_stack", "ipv6_stack"),
        "kube_apiserver_bind_address": "0.0.0.0",
        "calico_vxlan_mode_ipv6": "Never",
        "cilium_identity_allocation_mode": "kvstore",
    },
    constants={"ipv4_stack": True, "ipv6_stack": False},
    balancer_name=_V2_11.balancer_name,
)

VERSIONS = {version.tag: version for version in (_V2_4, _V2_11, _V2_27, _V2_31)}
