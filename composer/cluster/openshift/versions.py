"""What differs between the supported versions of openshift-ansible."""

from collections.abc import Mapping
from typing import Any

from composer.base.record import Record


class OpenShiftVersion(Record):
    name: str
    # What the same release is called as Origin.
    origin_name: str
    playbooks: tuple[str, ...]
    # The variables that ports and ranges follow, with their defaults.
    defaults: Mapping[str, Any]
    # Our own variables under the names of this version, where those differ.
    renamed: Mapping[str, str]
    # What its installer cannot do without.
    required: Mapping[str, Any]
    pacemaker: bool
    glusterfs: bool
    broker: bool
    # Whether the broker keeps its data in an etcd, whose claim names no storage class.
    broker_claim: bool
    # Whether Origin's broker reads from Docker Hub, and needs an account for it.
    broker_account: bool
    # Whether nodes are placed by node groups and not by labels.
    node_groups: bool
    # The labels by which pods find infra nodes and workers.
    infra_labels: Mapping[str, str]
    worker_labels: Mapping[str, str]
    # Whether an inventory can choose the ports that `lb` hosts serve and open.
    balancer_ports: bool
    # Whether Enterprise images come from a registry that needs a login.
    registry_login: bool
    health_path: str
    # Ports of every node, and of those with a router, for health checks and metrics.
    node_monitoring: tuple[tuple[int, int], ...]
    router_monitoring: tuple[int, ...]
    last_brick_port: int


_V3_1 = OpenShiftVersion(
    name="3.1",
    origin_name="1.1",
    playbooks=("playbooks/byo/config.yml",),
    defaults={
        "openshift_master_api_port": 8443,
        "openshift_master_controllers_port": 8444,
        "openshift_master_dns_port": 53,
        "openshift_use_openshift_sdn": True,
        "osm_cluster_network_cidr": "10.1.0.0/16",
        "osm_host_subnet_length": 8,
        "openshift_master_portal_net": "172.30.0.0/16",
    },
    renamed={
        "openshift_deployment_type": "deployment_type",
        "openshift_master_default_subdomain": "osm_default_subdomain",
        "openshift_portal_net": "openshift_master_portal_net",
        "ansible_become": "ansible_sudo",
    },
    required={"ansible_ssh_user": "root"},
    pacemaker=True,
    glusterfs=False,
    broker=False,
    broker_claim=False,
    broker_account=False,
    node_groups=False,
    infra_labels={"region": "infra"},
    worker_labels={"region": "primary"},
    balancer_ports=False,
    registry_login=False,
    health_path="/healthz",
    node_monitoring=(),
    router_monitoring=(),
    last_brick_port=49251,
)
_V3_6 = _V3_1._replace(
    name="3.6",
    origin_name="3.6",
    defaults={
        **{name: value for name, value in _V3_1.defaults.items() if "portal" not in name},
        "openshift_master_dns_port": 8053,
        "openshift_node_port_range": None,
        "osm_cluster_network_cidr": "10.128.0.0/14",
        "osm_host_subnet_length": 9,
        "openshift_portal_net": "172.30.0.0/16",
    },
    renamed={},
    required={},
    pacemaker=False,
    glusterfs=True,
    broker=True,
    broker_claim=True,
    broker_account=True,
    health_path="/healthz/ready",
)
_V3_7 = _V3_6._replace(
    name="3.7",
    origin_name="3.7",
    defaults={**_V3_6.defaults, "openshift_use_crio": False},
    broker_account=False,
    balancer_ports=True,
    node_monitoring=((10256, 10256),),
)
_V3_9 = _V3_7._replace(
    name="3.9",
    origin_name="3.9",
    playbooks=("playbooks/prerequisites.yml", "playbooks/deploy_cluster.yml"),
    worker_labels={"region": "primary", "node-role.kubernetes.io/compute": "true"},
    node_monitoring=((9000, 10000), (10256, 10256)),
    router_monitoring=(1936,),
)
_V3_10 = _V3_9._replace(
    name="3.10",
    origin_name="3.10",
    broker_claim=False,
    node_groups=True,
    infra_labels={"node-role.kubernetes.io/infra": "true"},
    worker_labels={"node-role.kubernetes.io/compute": "true"},
)
_V3_11 = _V3_10._replace(
    name="3.11",
    origin_name="3.11",
    defaults={**_V3_10.defaults, "openshift_sdn_vxlan_port": 4789},
    registry_login=True,
    last_brick_port=60999,
)

VERSIONS = {version.name: version for version in (_V3_1, _V3_6, _V3_7, _V3_9, _V3_10, _V3_11)}
NEWEST = _V3_11
