"""The networks, ports and servers that Heat asks of the undercloud, up to Victoria."""

import functools
import ipaddress
from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.unknown import undecided, unknown
from composer.deployment.heat_types import Property
from composer.hot.failure import NotDecidedError, decided
from composer.hot.properties import checked
from composer.hot.resources.base import Resource
from composer.templates.names import CONTROL_PLANE, DEFAULT_MTU
lazy from composer.hot.evaluation import Evaluation
lazy from composer.hot.stack import NestedStack

type _Row = Mapping[str, Any]

_TEXT = Property("string")
_ADDRESS = Property("json", keys=dict.fromkeys(("ip_address", "subnet", "subnet_id"), _TEXT))
# Those that are read here. The rest is the services' to judge.
_PROPERTIES = {
    "fixed_ips": Property("comma_delimited_list", items=_ADDRESS),
    "networks": Property("comma_delimited_list", items=Property("json")),
    "value_specs": Property("json"),
}


class CloudResource(Resource):
    """Its attributes are the keys of what the service would show for it."""

    def row(self) -> _Row:
        return self.state()  # type: ignore[no-any-return]

    def _create(self, given: Mapping[str, Any]) -> Any:
        properties = {name: value for name, value in given.items() if value is not None}
        read = {name: value for name, value in properties.items() if name in _PROPERTIES}
        properties |= checked(_PROPERTIES, read, self.name)
        return {**properties, "id": self.reference(), **self._decided(properties)}

    def _decided(self, _properties: _Row) -> _Row:
        return {}

    def _attribute(self, name: str, row: _Row) -> Any:
        return row if name == "show" else row.get(name, super()._attribute(name, row))


class NetworkResource(CloudResource):
    def _decided(self, properties: _Row) -> _Row:
        segment = {"id": unknown(f"segment of {self.full_name}")}
        return {
            "mtu": DEFAULT_MTU,
            "segments": [segment],
            **decided(properties.get("value_specs", {})),
        }


class SubnetResource(CloudResource):
    def _decided(self, properties: _Row) -> _Row:
        block = _block(properties.get("cidr"))
        first = str(block[1]) if block and block.num_addresses > 1 else None
        defaults = {"ip_version": 4, "host_routes": [], "dns_nameservers": []}
        return {
            **{name: value for name, value in defaults.items() if name not in properties},
            "network_id": properties.get("network", properties.get("network_id")),
            "gateway_ip": properties.get("gateway_ip", first) or None,
        }


class PortResource(CloudResource):
    def _decided(self, properties: _Row) -> _Row:
        name, host = str(properties.get("name") or self.full_name), properties.get("dns_name")
        # A node's port is named after the node and the network.
        name = host if host and name.startswith(f"{host}_") else name.removesuffix("-ctlplane")
        network = properties.get("network", properties.get("network_id"))
        port = self.stack.evaluation.neutron.port(name, network, properties.get("fixed_ips"))
        return {**port, "mac_address": unknown(f"MAC address of {self.full_name}")}


class ServerResource(CloudResource):
    def _decided(self, properties: _Row) -> _Row:
        name, addresses = properties.get("name") or self.full_name, {}
        for wish in filter(None, map(decided, decided(properties.get("networks", ())))):
            network = str(wish.get("network"))
            asked = [{"ip_address": wish.get("fixed_ip"), "subnet": wish.get("subnet")}]
            port = self.stack.evaluation.neutron.port(name, network, asked)
            addresses[network] = [{"addr": port["fixed_ips"][0]["ip_address"], **port}]
        networks = {network: [ports[0]["addr"]] for network, ports in addresses.items()}
        return {"name": name, "addresses": addresses, "networks": networks}


class Neutron:
    """The undercloud's control plane, and the networks that the stack creates."""

    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation = evaluation

    def port(self, name: str, network_name: Any, wishes: Any) -> _Row:
        network, subnets = self._network(network_name)
        network_name = network.get("name") or network_name
        fixed_ips, chosen = [], []
        for wish in decided(wishes) or [{}]:
            wish = decided(wish) or {}
            subnet = _choose(subnets, wish) or _unknown_subnet(wish.get("subnet") or network_name)
            # Templates tell an IPv6 address by its colon.
            family = "IPv6: " if subnet.get("ip_version") == 6 else ""
            address = wish.get("ip_address") or unknown(
                f"{family}address of {name} on {network_name}"
            )
            fixed_ips.append({"ip_address": address, "subnet_id": subnet.get("id")})
            chosen.append(subnet)
        return {"fixed_ips": fixed_ips, "subnets": chosen, "network": network}

    def _network(self, name: Any) -> tuple[_Row, list[_Row]]:
        parameters = self._evaluation.parameters.defaults
        if name in (CONTROL_PLANE, parameters.get("NeutronControlPlaneID")):
            known = parameters.get("CtlplaneNetworkAttributes")
            if isinstance(known, dict) and {"network", "subnets"} <= known.keys():
                network, subnets = known["network"], known["subnets"]
                if isinstance(network, dict) and isinstance(subnets, dict):
                    rows = subnets.items()
                    return network, [{"name": n, **row} for n, row in rows if type(row) is dict]
        else:
            for network in self._rows(NetworkResource):
                names = (network["id"], network.get("name"))
                if name in names:
                    return network, [
                        s for s in self._rows(SubnetResource) if s["network_id"] in names
                    ]
        tags = [_unknown_subnet(name)["cidr"]]
        return {"name": name, "mtu": undecided(f"MTU of {name}"), "tags": tags}, []

    def _rows(self, kind: type) -> list[_Row]:
        return [row for made, row in self._created if made is kind]

    @functools.cached_property
    def _created(self) -> list[tuple[type, _Row]]:
        root = self._evaluation.root
        if root is None or "Networks" not in root.template.resources:
            return []
        # A port that is itself part of the networks finds none.
        self.__dict__["_created"] = []
        return list(_created_in(root.resource("Networks").nested()))


def _created_in(stack: NestedStack | None) -> Iterator[tuple[type, _Row]]:
    for resource in stack.resources() if stack else ():
        if isinstance(resource, (NetworkResource, SubnetResource)):
            try:
                yield type(resource), resource.row()
            except NotDecidedError:
                continue
        elif resource.definition["type"].startswith("OS::TripleO::Network::"):
            yield from _created_in(resource.nested())


def _choose(subnets: list[_Row], wish: _Row) -> _Row | None:
    address = _block(wish.get("ip_address"))
    name = wish.get("subnet") or wish.get("subnet_id")
    for subnet in subnets:
        block = address and _block(subnet.get("cidr"))
        if address and block:
            if address.version == block.version and address[0] in block:
                return subnet
        elif name and name in (subnet.get("name"), subnet.get("id")):
            return subnet
    return subnets[0] if len(subnets) == 1 else None


def _unknown_subnet(name: Any) -> _Row:
    return {
        "cidr": f"{unknown(f'network of {name}')}/{unknown(f'prefix length of {name}')}",
        "gateway_ip": unknown(f"gateway of {name}"),
        "host_routes": undecided(f"routes of {name}"),
        "dns_nameservers": undecided(f"name servers of {name}"),
    }


def _block(text: Any) -> ipaddress.IPv4Network | ipaddress.IPv6Network | None:
    if not isinstance(text, str):
        return None
    try:
        return ipaddress.ip_network(text, strict=False)
    except ValueError:
        return None
