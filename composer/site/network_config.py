"""A role's NICs as os-net-config's objects, whichever kind of template will hold them."""

from collections.abc import Iterator
from typing import Any, Protocol

from composer.site.network_data import stated
from composer.site.records import Site, SiteNic, SiteRole
from composer.templates.names import CONTROL_PLANE, DEFAULT_MTU

type Item = dict[str, Any]


class LayoutValues(Protocol):
    """How a kind of template says what only the deploy knows. Networks are given by name."""

    def address(self, network: str) -> Any: ...

    def vlan(self, network: str) -> Any: ...

    def routes(self, network: str) -> Any: ...

    def resolver(self) -> Item:
        """`dns_servers` and `domain`."""


def network_config(site: Site, role: SiteRole, values: LayoutValues) -> list[Item]:
    return list(_Wiring(site, values).items(role))


class _Wiring:
    def __init__(self, site: Site, values: LayoutValues) -> None:
        self._site = site
        self._values = values
        self._dpdk_ports = 0

    def items(self, role: SiteRole) -> Iterator[Item]:
        for nic in role.nics:
            mtu = self._carrier_mtu(nic)
            tagged = [name for name in nic.networks if name != nic.untagged]
            if nic.kind == "dpdk":
                yield self._user_bridge(nic, mtu)
            elif nic.bridge:
                members = [self._carrier(nic, mtu, {}), *(self._vlan(x, None) for x in tagged)]
                own_mtu = mtu and self._mtu(nic.untagged) if nic.untagged else mtu
                bridge = {"type": "ovs_bridge", "name": nic.bridge, "mtu": own_mtu}
                yield stated({**bridge, **self._addressed(nic.untagged), "members": members})
            else:
                yield self._carrier(nic, mtu, self._addressed(nic.untagged))
                yield from (self._vlan(name, nic.name or nic.devices[0]) for name in tagged)

    def _mtu(self, network: str) -> int:
        return self._site.networks[network].mtu or DEFAULT_MTU

    def _carrier_mtu(self, nic: SiteNic) -> int | None:
        """None where nothing states one, which leaves the NIC as it is."""
        isolated = set(nic.networks) - {CONTROL_PLANE}
        is_stated = isolated or (nic.networks and self._site.control_plane.mtu)
        return nic.mtu or (max(map(self._mtu, nic.networks)) if is_stated else None)

    def _addressed(self, network: str | None) -> Item:
        if network is None:
            return {"use_dhcp": False}
        return {
            "use_dhcp": False,
            **(self._values.resolver() if network == CONTROL_PLANE else {}),
            "addresses": [{"ip_netmask": self._values.address(network)}],
            "routes": self._values.routes(network),
        }

    def _vlan(self, network: str, device: str | None) -> Item:
        vlan = {"type": "vlan", "device": device, "vlan_id": self._values.vlan(network)}
        return stated({**vlan, "mtu": self._mtu(network), **self._addressed(network)})

    def _carrier(self, nic: SiteNic, mtu: int | None, addressed: Item) -> Item:
        item: Item = {"type": nic.kind, "name": nic.name or nic.devices[0], "mtu": mtu}
        if nic.kind == "sriov":
            item.update(type="sriov_pf", numvfs=nic.virtual_functions, hotplug=True)
        elif nic.kind == "interface":
            # The bridge takes this NIC's MAC address.
            item["primary"] = True if nic.bridge else None
        else:
            item["bonding_options" if nic.kind == "linux_bond" else "ovs_options"] = nic.options
            addressed = {**addressed, "members": _bond_members(nic, mtu)}
        return stated({**item, **addressed})

    def _user_bridge(self, nic: SiteNic, mtu: int | None) -> Item:
        ports = [self._dpdk_port(device, mtu) for device in nic.devices]
        member = {**ports[0], "rx_queue": nic.rx_queues}
        if len(ports) > 1:
            member = {"type": "ovs_dpdk_bond", "name": nic.name, "mtu": mtu}
            member.update(rx_queue=nic.rx_queues, ovs_options=nic.options, members=ports)
        bridge: Item = {"type": "ovs_user_bridge", "name": nic.bridge}
        network = next(iter(nic.networks), None)
        if network:
            bridge["mtu"] = self._mtu(network)
        if network and not nic.untagged:
            tagging = f"set port {nic.bridge} tag="
            bridge["ovs_extra"] = [_joined(tagging, self._values.vlan(network))]
        return {**bridge, **self._addressed(network), "members": [stated(member)]}

    def _dpdk_port(self, device: str, mtu: int | None) -> Item:
        port = {"type": "ovs_dpdk_port", "name": f"dpdk{self._dpdk_ports}", "mtu": mtu}
        self._dpdk_ports += 1
        return stated({**port, "members": [{"type": "interface", "name": device}]})


def _bond_members(nic: SiteNic, mtu: int | None) -> list[Item]:
    members = [stated({"type": "interface", "name": name, "mtu": mtu}) for name in nic.devices]
    return [{**members[0], "primary": True}, *members[1:]]


def _joined(text: str, value: Any) -> Any:
    """`value` is text in Jinja, and a function in Heat."""
    if isinstance(value, str):
        return text + value
    return {"str_replace": {"template": f"{text}VLAN_ID", "params": {"VLAN_ID": value}}}
