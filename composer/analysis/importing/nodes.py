"""A deployment's nodes as a spec's `hosts`. Composing them shows whether they are right."""

import os
from typing import Any

from composer.analysis.importing.keys import LocalFile, SiteKeys
from composer.base.nested import as_map
from composer.base.yaml_writer import Inline
from composer.deployment.deployment import Deployment
from composer.deployment.named_files import beside_baremetal_file
from composer.deployment.provisioning.records import NODE_PORT, ProvisionedRole
from composer.overcloud.nodes import Node
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.site.network_data import stated
from composer.site.provisioning import PLAYBOOKS
from composer.templates.names import (
    CONTROL_PLANE,
    INDEX,
    default_hostname_format,
    jinja_layout_parameter,
)

_COMPOSED = ("hostname", "managed", "networks", "provisioned")


def node_keys(overcloud: Overcloud) -> SiteKeys | None:
    """None if there is nothing to say, or the nodes come from an earlier provisioning's outputs."""
    deployment, facts = overcloud.deployment, overcloud.release.composing
    provisioning = deployment.provisioning
    if facts.provisions_by_file != bool(provisioning.baremetal):
        return None
    by_name = {role.name: role for role in provisioning.roles}
    keys = SiteKeys(replaced=frozenset(["HostnameMap"]))
    for role in overcloud.roles:
        keys = keys.joined(_role_keys(overcloud, role, by_name.get(role.name)))
    if provisioning.baremetal:
        is_running = any(not node.managed for node in provisioning.nodes)
        return keys.joined(SiteKeys({"provisioning": "preprovisioned" if is_running else "ironic"}))
    if overcloud.has_deployed_servers and overcloud.parameter("DeployedServerPortMap").value:
        replaced = {"DeployedServerPortMap", NODE_PORT, *facts.preprovisioned_environments}
        return keys.joined(SiteKeys({"provisioning": "preprovisioned"}, {}, frozenset(replaced)))
    return keys if any(keys.roles.values()) else None


def _role_keys(overcloud: Overcloud, role: Role, provisioned: ProvisionedRole | None) -> SiteKeys:
    hosts = _hosts(overcloud, role, provisioned)
    defaults = (role.hostname_format.value.replace(INDEX, str(n)) for n in range(len(hosts)))
    is_told = any(host != {"name": name} for host, name in zip(hosts, defaults))
    keys: dict[str, Any] = {"hosts": [_one_line(host) for host in hosts]} if is_told else {}
    replaced = {f"{role.name}RemovalPolicies", f"{role.name}IPs"} if is_told else set()
    if provisioned is None:
        return SiteKeys({}, {role.name: keys}, frozenset(replaced))
    layout = jinja_layout_parameter(role.name)
    more = _baremetal(overcloud.deployment, role, provisioned)
    template = provisioned.entry.part("defaults").part("network_config").text("template")
    if template and template == overcloud.parameter(layout).if_set.value:
        del more["network_config"]["template"]
        keys["nic_config"] = _file(overcloud.deployment, template)
        replaced.add(layout)
    usual = role.definition.part("HostnameFormatDefault").value
    usual = usual or default_hostname_format(role.name)
    own = {f"{role.name}HostnameFormat": provisioned.hostname_format}
    return SiteKeys(
        {},
        {role.name: stated({"baremetal": stated(more), **keys})},
        frozenset(replaced),
        {} if provisioned.hostname_format == usual else own,
    )


def _hosts(
    overcloud: Overcloud, role: Role, provisioned: ProvisionedRole | None
) -> list[dict[str, Any]]:
    nodes = {node.number: node for node in role.nodes}
    removed = role.removed_indexes
    instances = (
        {x.index: x for x in (*provisioned.nodes, *provisioned.removed)} if provisioned else {}
    )
    hosts: list[dict[str, Any]] = []
    while (index := len(hosts)) in nodes or str(index) in removed:
        generated = role.hostname_format.value.replace(INDEX, str(index))
        host = {"name": overcloud.parameter("HostnameMap").part(generated).value or generated}
        instance = instances.get(index)
        if index in nodes:
            host.update(_addresses(overcloud, nodes[index]))
        else:
            # Provisioning wants the address of a node that it does not manage, even of this one.
            port = instance.ports[CONTROL_PLANE] if instance else None
            host.update(address=port.address if port and port.fixed else None, retired=True)
        if instance and provisioned and "instances" in instance.place.path:
            written = provisioned.entry.value["instances"][instance.place.path[-1]]
            host["baremetal"] = _passed_on(overcloud.deployment, written)
        hosts.append(stated(host))
    return hosts


def _addresses(overcloud: Overcloud, node: Node) -> dict[str, Any]:
    names = {lower: network.name for lower, network in overcloud.networks_by_lower.items()}
    fixed = {lower: str(each.address) for lower, each in node.addresses.items() if each.address}
    control = fixed.pop(CONTROL_PLANE, None)
    return {"address": control, "addresses": {names.get(x, x): fixed[x] for x in fixed}}


def _one_line(host: dict[str, Any]) -> Any:
    if "addresses" in host:
        return {**host, "addresses": Inline(host["addresses"])}
    return host if "baremetal" in host else Inline(host)


def _baremetal(deployment: Deployment, role: Role, provisioned: ProvisionedRole) -> dict[str, Any]:
    more = _passed_on(deployment, provisioned.entry.part("defaults").value)
    config = more.setdefault("network_config", {})
    lower = {network.name: network.lower for network in role.subnets}
    usual = [lower.get(name, CONTROL_PLANE) for name in role.default_route_networks]
    routed = config.pop("default_route_network", [CONTROL_PLANE])
    if routed != usual:
        config["default_route_network"] = Inline(routed)
    more[PLAYBOOKS] = [
        {**each.value, "playbook": _file(deployment, path)}
        for each in provisioned.entry.part(PLAYBOOKS).items()
        if (path := each.text("playbook"))
    ]
    return more


def _passed_on(deployment: Deployment, written: Any) -> dict[str, Any]:
    """The keys of an instance or of its defaults that composing does not write itself."""
    more = {key: value for key, value in as_map(written).items() if key not in _COMPOSED}
    config = more.pop("network_config", None)
    if isinstance(config, dict):
        more["network_config"] = config = dict(config)
        template = config.get("template")
        if isinstance(template, str) and not os.path.isabs(template):
            # The composed file lies elsewhere.
            file = _file(deployment, template)
            config["template"] = file.path if isinstance(file, LocalFile) else template
    return more


def _file(deployment: Deployment, written: str) -> LocalFile | str:
    path = os.path.abspath(beside_baremetal_file(deployment, written))
    return LocalFile(path) if os.path.isfile(path) else written
