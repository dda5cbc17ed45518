"""The playbook of the Zuul job: it installs an undercloud, and deploys on the other nodes."""

import ipaddress
from typing import Any

from composer.base.addresses import Range
from composer.base.yaml_writer import Inline, dump
from composer.cluster.kubernetes.versions import VERSIONS
from composer.cluster.model import Cluster
from composer.emit.ansible import as_ansible_values
from composer.emit.needs import cannot_emit
from composer.emit.zuul import BRIDGE, applies, control_addresses, require_job
from composer.site.pools import gaps
from composer.templates.names import CONTROL_PLANE

__all__ = ["applies", "render"]

_KEY = "{{ ansible_user_dir }}/.ssh/overcloud"
# What is left of a provider's MTU inside the job's own tunnels.
_OVERLAY_MTU = 1350
_OVERLAY_PORT = 4789
# Three for the undercloud, then two ranges that its installer insists on.
_OWN, _DHCP, _INSPECTION = 3, 12, 4


def render(cluster: Cluster, folder: str = ".") -> str:
    """`folder` holds deploy.sh, within the project."""
    require_job(cluster)
    addresses = control_addresses(cluster)
    subnet = cluster.spec.site.control_plane.subnets[0]
    first = next(iter(addresses.values()))
    cidr = ipaddress.ip_network(subnet.cidr or f"{first}/24", strict=False)
    settings = _undercloud_settings(cluster, cidr, subnet.gateway)
    plays = [
        _every_node(cluster),
        _overcloud_nodes(cluster, {n: f"{a}/{cidr.prefixlen}" for n, a in addresses.items()}),
        _undercloud(cluster, settings, folder),
    ]
    header = [f"What the Zuul job of {cluster.spec.name} runs, from the project's root folder."]
    return dump(plays, header)


def _undercloud_settings(cluster: Cluster, cidr: Range, gateway: str | None) -> str:
    """undercloud.conf, on addresses that nothing in the spec has."""
    vip = cluster.spec.site.control_plane.vip
    fixed = [*control_addresses(cluster).values(), *(b.address for b in cluster.balancers)]
    taken = [int(ipaddress.ip_address(each)) for each in (*fixed, vip and vip.address) if each]
    router = int(ipaddress.ip_address(gateway)) if gateway else None
    spans = (range(each, each + 1) for each in (*taken, *filter(None, [router])))
    free = gaps(range(int(cidr[1]), int(cidr[-1])), spans)
    run = next((gap for gap in free if gap.stop - gap.start >= _OWN + _DHCP + _INSPECTION), None)
    if run is None:
        message = (
            f"{cidr} has no {_OWN + _DHCP + _INSPECTION} free addresses in a row for an undercloud."
        )
        raise cannot_emit(
            cluster, ("networks", CONTROL_PLANE), message, "Give ctlplane a wider range."
        )
    own, public, admin, *rest = (cidr[n - int(cidr[0])] for n in run[: _OWN + _DHCP + _INSPECTION])
    # The undercloud is the nodes' only router on the overlay.
    local = gateway or own
    return (
        f"[DEFAULT]\nlocal_interface = {BRIDGE}\nlocal_mtu = {_OVERLAY_MTU}\n"
        f"local_ip = {local}/{cidr.prefixlen}\n"
        f"undercloud_public_host = {public}\nundercloud_admin_host = {admin}\n"
        "generate_service_certificate = false\n"
        f"[ctlplane-subnet]\ncidr = {cidr}\ngateway = {local}\nmasquerade = true\n"
        f"dhcp_start = {rest[0]}\ndhcp_end = {rest[_DHCP - 1]}\n"
        f"inspection_iprange = {rest[_DHCP]},{rest[-1]}\n"
    )


def _task(name: str, module: str, arguments: Any, **keywords: Any) -> dict[str, Any]:
    return {"name": name, module: arguments, **keywords}


def _every_node(cluster: Cluster) -> dict[str, Any]:
    repository = {"url": "{{ item }}", "dest": "/etc/yum.repos.d/{{ item | basename }}"}
    tasks = [
        _task(
            "Add TripleO's repositories", "get_url", repository, loop="{{ tripleo_repositories }}"
        )
    ]
    if cluster.spec.release.nodes.firewall == "nftables":
        # The parent job opens the overlay in iptables, and this release drops it in another table.
        rules = (
            "add table inet filter; "
            "add chain inet filter INPUT { type filter hook input priority filter; }; "
            "add rule inet filter INPUT ip saddr {{ hostvars[item].nodepool.private_ipv4 }} "
            f"udp dport {_OVERLAY_PORT} accept"
        )
        tasks += [
            _task("Install nftables", "package", {"name": "nftables"}),
            _task(
                "Keep the overlay open",
                "command",
                {"argv": ["nft", rules]},
                loop="{{ groups.switch + groups.peers }}",
            ),
        ]
    key = {"name": "{{ ansible_user }}", "generate_ssh_key": True, "ssh_key_file": ".ssh/overcloud"}
    tasks.append(
        _task(
            "Make the key for the deploy",
            "user",
            key,
            register="deployer",
            when="'switch' in group_names",
        )
    )
    return {"name": "Prepare every node", "hosts": "all", "become": True, "tasks": tasks}


def _python(cluster: Cluster) -> str:
    return cluster.spec.release.nodes.python_package


def _overcloud_nodes(cluster: Cluster, addresses: dict[str, str]) -> dict[str, Any]:
    key = {
        "path": "{{ ansible_user_dir }}/.ssh/authorized_keys",
        "line": "{{ hostvars[groups.switch[0]].deployer.ssh_public_key | trim }}",
    }
    address = f"ip address replace {{{{ ctlplane[inventory_hostname] }}}} dev {BRIDGE}"
    tasks = [
        _task("Let the undercloud in", "lineinfile", key),
        _task(
            "Take the spec's name", "hostname", {"name": "{{ inventory_hostname }}"}, become=True
        ),
        _task("Take the spec's address", "command", address, become=True),
    ]
    if cluster.spec.release.nodes.heat_agents:
        agents = {"name": f"{_python(cluster)}-heat-agent*"}
        tasks.append(_task("Install Heat's agents", "package", agents, become=True))
    variables = {"ctlplane": as_ansible_values(addresses)}
    return {
        "name": "Provision the overcloud's nodes",
        "hosts": "peers",
        "vars": variables,
        "tasks": tasks,
    }


def _undercloud(cluster: Cluster, settings: str, folder: str) -> dict[str, Any]:
    packages = [f"{_python(cluster)}-tripleoclient"]
    if cluster.kubespray and (python := VERSIONS[cluster.kubespray.version].python):
        packages += [python, f"{python}-pip"]
    home = {"chdir": "{{ ansible_user_dir }}"}
    deploy = (
        ". ~/stackrc\n./deploy.sh --overcloud-ssh-user {{ ansible_user | quote }} \\\n"
        f"  --overcloud-ssh-key {_KEY}\n"
    )
    project = "{{ ansible_user_dir }}/{{ zuul.project.src_dir }}"
    tasks = [
        _task("Install the client", "package", {"name": Inline([*packages, "git"])}, become=True),
        _task(
            "Describe the undercloud",
            "copy",
            {"dest": "{{ ansible_user_dir }}/undercloud.conf", "content": settings},
        ),
        _task("Install the undercloud", "command", "openstack undercloud install", args=home),
        _task(
            "Deploy the overcloud",
            "shell",
            deploy,
            args={"chdir": f"{project}/{folder}".removesuffix("/."), "executable": "/bin/bash"},
            environment="{{ overcloud_secrets | default({}) }}",
        ),
    ]
    if cluster.kubespray:
        tasks.append(_readiness(cluster))
    return {"name": "Deploy", "hosts": "switch", "tasks": tasks}


def _readiness(cluster: Cluster) -> dict[str, Any]:
    master = control_addresses(cluster)[cluster.members(cluster.groups["masters"])[0].name]
    command = (
        f"ssh -i {_KEY} -o StrictHostKeyChecking=no {master} sudo /usr/local/bin/kubectl "
        "--kubeconfig /etc/kubernetes/admin.conf get nodes --no-headers"
    )
    count = len(cluster.members(cluster.groups["nodes"]))
    ready = f"nodes.stdout_lines | select('search', ' Ready') | list | length == {count}"
    return _task(
        "Wait for every Kubernetes node",
        "command",
        command,
        register="nodes",
        until=ready,
        retries=30,
        delay=10,
    )
