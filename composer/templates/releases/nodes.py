"""What runs on the nodes, by release."""

from collections.abc import Mapping
from typing import Literal

from composer.base.record import Record
from composer.templates.releases.columns import Columns


class OpenShiftDeploy(Record):
    """How one release's templates install OpenShift."""

    version: str
    # What a role runs for each service of the spec. One that is missing cannot be deployed.
    services: Mapping[str, tuple[str, ...]]
    # The key of ServiceNetMap for the nodes' network; None if they are on ctlplane.
    network_key: str | None
    # Whether roles choose their node group, or the templates label all nodes alike.
    node_groups: bool
    # The parameter for origin or openshift-enterprise; None if a global variable says it.
    type_parameter: str | None
    # Services whose own firewall rules open etcd or the kubelet to every address.
    open_services: tuple[str, ...] = ()


class NodeFacts(Record):
    firewall: Literal["puppet", "iptables", "nftables"]
    # The rules that Puppet's firewall declares on every node, by title.
    own_firewall_rules: tuple[str, ...]
    # The major version of CentOS or RHEL that nodes usually run, and the Kubespray that suits it.
    centos: int
    kubespray: str
    # How the names of Python packages start there.
    python_package: str
    # Whether a node that already runs needs Heat's agents before a deploy.
    heat_agents: bool
    # The other major versions that nodes can run.
    other_systems: tuple[int, ...]
    # Whether every deploy sets the nodes' SELinux to SELinuxMode.
    sets_selinux: bool
    # Whether the Kernel service sets IPv6 forwarding, which is off by default.
    sets_ipv6_forwarding: bool
    # None if the templates have no OpenShift.
    openshift: OpenShiftDeploy | None


_MASTER, _WORKER, _INFRA = "OpenShift::Master", "OpenShift::Worker", "OpenShift::Infra"
_GLUSTERFS, _BALANCER = "OpenShift::GlusterFS", "OpenShift::LoadBalancer"

_QUEENS_OPENSHIFT = OpenShiftDeploy(
    version="3.7",
    # Only workers join the `nodes` group, which masters need for the pod network.
    services={_MASTER: (_MASTER, _WORKER), _WORKER: (_WORKER,), _INFRA: (_WORKER,)},
    network_key=None,
    node_groups=False,
    type_parameter=None,
    open_services=("openshift_master", "openshift_worker"),
)
_ROCKY_OPENSHIFT = OpenShiftDeploy(
    version="3.11",
    services={
        _MASTER: (_MASTER, "ContainerImagePrepare"),
        _WORKER: (_WORKER,),
        _INFRA: (_INFRA,),
        _GLUSTERFS: (_GLUSTERFS,),
        _BALANCER: ("HAproxy", "Keepalived", "Docker"),
    },
    network_key="OpenshiftMasterNetwork",
    node_groups=True,
    type_parameter="OpenShiftDeploymentType",
)
_STEIN_OPENSHIFT = _ROCKY_OPENSHIFT._replace(
    services={**_ROCKY_OPENSHIFT.services, _BALANCER: ("HAproxy", "Keepalived", "Podman")}
)
_PUPPET_RULES = (
    "000 accept related established rules",
    "001 accept all icmp",
    "002 accept all to lo interface",
    "003 accept ssh from all",
    "004 accept ipv6 dhcpv6",
    "998 log all",
    "999 drop all",
)
_RHEL_8 = {"centos": 8, "kubespray": "v2.27.1", "python_package": "python3", "other_systems": ()}

NODES = Columns(
    NodeFacts(
        firewall="puppet",
        own_firewall_rules=(*_PUPPET_RULES, "003 accept ssh from any"),
        centos=7,
        kubespray="v2.4.0",
        python_package="python",
        heat_agents=True,
        other_systems=(),
        sets_selinux=False,
        sets_ipv6_forwarding=False,
        openshift=_QUEENS_OPENSHIFT,
    ),
    rocky={"kubespray": "v2.11.0", "openshift": _ROCKY_OPENSHIFT},
    stein={
        "own_firewall_rules": _PUPPET_RULES,
        "sets_selinux": True,
        "openshift": _STEIN_OPENSHIFT,
    },
    train={"other_systems": (8,), "openshift": None},
    ussuri={
        "firewall": "iptables",
        "own_firewall_rules": (),
        "heat_agents": False,
        **_RHEL_8,
    },
    wallaby={
        "centos": 9,
        "kubespray": "v2.31.0",
        "other_systems": (8,),
        "sets_ipv6_forwarding": True,
    },
    zed={"firewall": "nftables", "other_systems": ()},
    rhosp15=_RHEL_8,
    rhosp16=_RHEL_8,
)
