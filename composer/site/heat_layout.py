"""A role's NIC layout as a Heat template."""

from collections.abc import Iterable
from typing import Any

from composer.base.yaml_writer import Inline, Noted, dump
from composer.site.network_config import Item, network_config
from composer.site.records import Site, SiteRole
from composer.templates.names import CONTROL_PLANE, DEFAULT_MTU
from composer.templates.releases.composing import ComposingFacts

_SCRIPT = "network/scripts/run-os-net-config.sh"
_METADATA = "169.254.169.254/32"


def heat_layout(
    site: Site, role: SiteRole, header: Iterable[str], facts: ComposingFacts, tree_path: str
) -> str:
    values = _Parameters(site, role, facts)
    script = {
        "template": Inline({"get_file": f"{tree_path}/{_SCRIPT}"}),
        "params": {"$network_config": {"network_config": network_config(site, role, values)}},
    }
    config = {
        "type": "OS::Heat::SoftwareConfig",
        "properties": {"group": "script", "config": {"str_replace": script}},
    }
    result = {"value": Inline({"get_resource": "OsNetConfigImpl"})}
    template = {
        "heat_template_version": "queens",
        "parameters": Noted(
            values.declarations(), "\nHeat refuses a layout that lacks one of these."
        ),
        "resources": Noted({"OsNetConfigImpl": config}, ""),
        "outputs": Noted({"OS::stack_id": result}, ""),
    }
    return dump(template, header)


class _Parameters:
    def __init__(self, site: Site, role: SiteRole, facts: ComposingFacts) -> None:
        self._site = site
        self._role = role
        self._facts = facts

    def address(self, network: str) -> Any:
        if network != CONTROL_PLANE:
            return _read(f"{network}IpSubnet")
        return {"list_join": ["/", [_read("ControlPlaneIp"), _read("ControlPlaneSubnetCidr")]]}

    def vlan(self, network: str) -> Any:
        return _read(f"{network}NetworkVlanID")

    def routes(self, network: str) -> Any:
        given, gateway = f"{network}InterfaceRoutes", f"{network}InterfaceDefaultRoute"
        more: list[Item] = []
        if network == CONTROL_PLANE:
            given, gateway = "ControlPlaneStaticRoutes", "ControlPlaneDefaultRoute"
            if self._facts.metadata_address == "routed" and not self._site.preprovisioned:
                more.append({"ip_netmask": _METADATA, "next_hop": _read("EC2MetadataIp")})
        if network in self._role.default_route:
            more.append({"default": True, "next_hop": _read(gateway)})
        return {"list_concat_unique": [_read(given), more]} if more else _read(given)

    def resolver(self) -> Item:
        return {"dns_servers": _read("DnsServers"), "domain": _read("DnsSearchDomains")}

    def declarations(self) -> dict[str, Inline]:
        control = self._site.subnet_of(self._role, CONTROL_PLANE)
        prefix = control.cidr and control.cidr.partition("/")[2]
        declared = {
            "ControlPlaneIp": _declared("string", ""),
            "ControlPlaneSubnetCidr": self._passed("string", "", prefix),
            "ControlPlaneDefaultRoute": self._passed("string", "", control.gateway),
            "ControlPlaneStaticRoutes": self._routes(CONTROL_PLANE),
            "ControlPlaneMtu": _declared("number", self._site.control_plane.mtu or DEFAULT_MTU),
            "DnsServers": self._passed("comma_delimited_list", [], list(control.name_servers)),
            "DnsSearchDomains": _declared("comma_delimited_list", []),
        }
        if self._facts.metadata_address:
            declared["EC2MetadataIp"] = self._passed("string", "", control.gateway)
        for name in (name for name in self._role.subnets if name != CONTROL_PLANE):
            subnet = self._site.subnet_of(self._role, name)
            declared[f"{name}IpSubnet"] = _declared("string", "")
            declared[f"{name}NetworkVlanID"] = _declared("number", subnet.vlan or 1)
            declared[f"{name}Mtu"] = _declared(
                "number", self._site.networks[name].mtu or DEFAULT_MTU
            )
            declared[f"{name}InterfaceRoutes"] = self._routes(name)
            if name in self._role.default_route:
                declared[f"{name}InterfaceDefaultRoute"] = self._passed(
                    "string", "", subnet.gateway
                )
        return declared

    def _routes(self, network: str) -> Inline:
        routes = self._site.subnet_of(self._role, network).routes
        return self._passed("json", [], [{"ip_netmask": to, "next_hop": by} for to, by in routes])

    def _passed(self, kind: str, empty: Any, value: Any) -> Inline:
        """Where the deploy does not pass it, it is the site's value, or required if unknown."""
        return _declared(kind, empty if self._facts.layouts_are_told else value)


def _declared(kind: str, default: Any) -> Inline:
    return Inline({"type": kind} if default is None else {"type": kind, "default": default})


def _read(parameter: str) -> Inline:
    return Inline({"get_param": parameter})
