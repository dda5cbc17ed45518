"""A role: its count, its services, and the values that hold on it."""

import functools
import os
from collections.abc import Mapping

from composer.base.findings import Position
from composer.deployment.usage import file_name
from composer.overcloud.networks import Network, Subnet
from composer.overcloud.nics.stock import JINJA_LAYOUTS
from composer.overcloud.nodes import Node, nodes_of
from composer.overcloud.value import Origin, Value
from composer.templates.names import (
    CONTROL_PLANE_NAME,
    NAMING_KEYS,
    default_hostname_format,
    full_name,
    heat_layout_type,
    jinja_layout_parameter,
    node_port_type,
    role_type,
    short_name,
)
from composer.templates.render import with_implied_tags
lazy from composer.deployment.deployment import DeployedRole, Deployment
lazy from composer.overcloud.overcloud import Overcloud
lazy from composer.templates.template import Template


class Role:
    """Services go by their short names, but for `services`."""

    def __init__(self, overcloud: Overcloud, deployed: DeployedRole, definition: Value) -> None:
        self._overcloud = overcloud
        self._deployment = overcloud.deployment
        self._deployed = deployed
        self.name = deployed.name
        self.count = deployed.nodes
        # Its entry in the roles data.
        self.definition = definition
        # Full names, as listed: repeats and services that are off included.
        self.services = deployed.services
        # Whether the client gives Heat an empty list in their place.
        self.emptied = deployed.emptied

    @functools.cached_property
    def listed(self) -> Mapping[str, int]:
        """Each with the index of its first listing."""
        indexes: dict[str, int] = {}
        for index, service in enumerate(self.services):
            indexes.setdefault(short_name(service), index)
        return indexes

    @functools.cached_property
    def running(self) -> Mapping[str, int]:
        is_on = self._deployment.registry.is_on
        return {name: index for name, index in self.listed.items() if is_on(self.services[index])}

    @property
    def count_is_known(self) -> bool:
        return self._overcloud.counts_are_known or not self.parameter(f"{self.name}Count").stock

    def has_hiera(self, *parts: str) -> bool:
        """Whether ExtraConfig gives it a key with all of these in its name."""
        return any(all(part in key for part in parts) for key in self.hiera)

    def parameter(self, name: str) -> Value:
        """The role's own value, if a template reads one; else that of the whole overcloud."""
        parameters = self._overcloud.parameters
        declared = parameters.declarations(name)
        if not declared or any(each.role_specific for each in declared):
            own = (
                parameters[f"{self.name}Parameters"],
                self.definition.part("RoleParametersDefault"),
            )
            for values in own:
                if (value := values.part(name)).value is not None:
                    return value._replace(name=name, value=parameters.typed(name, value.value))
        return parameters[name]

    @functools.cached_property
    def older_names(self) -> Mapping[str, str]:
        """For some of the role's parameters, the deprecated name that the templates read too."""
        return {
            name.format(role=self.name): older
            for key, name in NAMING_KEYS.items()
            if (older := self.definition.part(key).value)
        }

    def under_both_names(self, name: str) -> list[Value]:
        """One of the role's parameters, and then its deprecated form."""
        names = dict.fromkeys((name, self.older_names.get(name, name)))
        return [self._overcloud.parameter(each) for each in names]

    @functools.cached_property
    def hiera_maps(self) -> list[Value]:
        """The role's own ExtraConfig parameters, the weakest first."""
        return self.under_both_names(f"{self.name}ExtraConfig")[::-1]

    @functools.cached_property
    def hiera(self) -> Mapping[str, Value]:
        """The winning value of each key that ExtraConfig sets, for all roles or for this one."""
        maps = (self._overcloud.parameter("ExtraConfig"), *self.hiera_maps)
        return {key: value._replace(name=key) for each in maps for key, value in each.entries()}

    @functools.cached_property
    def address_maps(self) -> list[Value]:
        """<Role>IPs under each of its names that is set, the strongest first."""
        return [each for each in self.under_both_names(f"{self.name}IPs") if each.value]

    @functools.cached_property
    def listed_addresses(self) -> Mapping[str, list[Value]]:
        """What <Role>IPs gives each index, by the network's lower-case name."""
        maps = reversed(self.address_maps)
        return {network: items.items() for each in maps for network, items in each.entries()}

    @functools.cached_property
    def hostname_format(self) -> Value:
        """With the stack's name filled in."""
        written = self._overcloud.parameter(f"{self.name}HostnameFormat").if_set
        if written.value is None:
            written = self.definition.part("HostnameFormatDefault")
        text = str(written.value or default_hostname_format(self.name))
        return written._replace(value=text.replace("%stackname%", self._overcloud.stack_name))

    @functools.cached_property
    def nodes(self) -> list[Node]:
        return nodes_of(self._overcloud, self)

    @property
    def next_index(self) -> int:
        """The one past that of its last node."""
        return self.nodes[-1].number + 1 if self.nodes else 0

    @property
    def removals(self) -> list[Value]:
        """What <Role>RemovalPolicies names."""
        policies = self._overcloud.parameter(f"{self.name}RemovalPolicies").items()
        return [each for policy in policies for each in policy.part("resource_list").items()]

    @property
    def removed_indexes(self) -> set[str]:
        return {str(each.value) for each in self.removals}

    @property
    def isolated_subnets(self) -> dict[str, str]:
        """The name of its subnet on each isolated network, by the network's name."""
        pairs = self.subnets.items()
        return {
            network.name: subnet.name for network, subnet in pairs if subnet and network.isolated
        }

    def network_names(self, key: str = "networks") -> list[tuple[str, Value]]:
        """The networks that the roles data names under `key`, in a list or as the keys of a map."""
        written = self.definition.part(key)
        return written.entries() or [(str(each.value), each) for each in written.words()]

    @functools.cached_property
    def subnets(self) -> Mapping[Network, Subnet | None]:
        """The role's networks that the network data has, in its order, each with the subnet."""
        named = dict(self.network_names())
        return {
            network: network.subnet(named[network.name].part("subnet").value)
            for network in self._overcloud.networks
            if network.enabled and network.name in named
        }

    @property
    def control_plane_subnet(self) -> str:
        return str(self._overcloud.parameter(f"{self.name}ControlPlaneSubnet").value)

    @property
    def default_route_networks(self) -> list[str]:
        if self.definition.part("default_route_networks").value is None:
            return [CONTROL_PLANE_NAME]
        return [name for name, _ in self.network_names("default_route_networks")]

    @functools.cached_property
    def tags(self) -> list[str]:
        return list(
            with_implied_tags(self.definition.value, self._overcloud.release).get("tags", ())
        )

    @property
    def heat_layout_type(self) -> str:
        return heat_layout_type(self.name)

    @functools.cached_property
    def heat_layout(self) -> Value:
        """The mapping that gives the role a Heat NIC layout. It holds None if there is none."""
        *_, chain, location = self._deployment.registry.resolve(self.heat_layout_type)
        if location is None:
            return Value(self.heat_layout_type, None, self.definition.origins)
        layer, section, key, _ = chain[0]
        origin = Origin(layer.source, (section, key), layer.stock)
        return Value(key, file_name(location), (origin,), is_default=layer.added == "plan")

    @property
    def may_have_own_layout(self) -> bool:
        heat = self._deployment.registry.resolve(self.heat_layout_type).location
        jinja = self._overcloud.parameter(jinja_layout_parameter(self.name)).value
        overridden = self._overcloud.parameter(f"{self.name}NetConfigOverride").value
        is_stock_jinja = not jinja or str(jinja) in JINJA_LAYOUTS
        return bool(overridden or not is_stock_jinja or (heat and not heat.in_tree))

    def maps_port(self, network: Network) -> bool:
        template = self._deployment.registry.resolve(self.port_type(network.name)).location
        return template is not None and not template.path.endswith("noop.yaml")

    def port_is_given(self, network: Network, name: str) -> bool:
        """Whether the role's template passes that property to its port on the network."""
        parent = self._deployment.registry.resolve(role_type(self.name)).location
        uses = (edge.use for edge in self._deployment.stack.edges(parent)) if parent else ()
        return any(u.type == self.port_type(network.name) and name in u.properties for u in uses)

    def has_port(self, network: Network) -> bool:
        """Without one, its nodes use their ctlplane address on the network."""
        # Files that are checked on their own leave the ports to provisioning.
        return self.maps_port(network) or (network.version_2 and self._deployment.awaits_ports)

    def uses(self, network: str) -> bool:
        """Whether a service of the role binds to the network of this lower-case name."""
        return any(home.value == network for _, home in self._overcloud.service_networks.of(self))

    @property
    def runs_dpdk(self) -> bool:
        return any("Dpdk" in service for service in self.running)

    def port_type(self, network: str) -> str:
        return node_port_type(self.name, network)

    @functools.cached_property
    def listed_in_data(self) -> bool:
        """Whether the list is that of the roles data, not an environment's <Role>Services."""
        setting = self._deployment.setting(f"{self.name}Services")
        return setting is None or setting.layer.is_base or not setting.value

    @functools.cached_property
    def has_stock_list(self) -> bool:
        """Whether the list of services comes with the tree."""
        if self.listed_in_data:
            return self.definition.stock
        return self._overcloud.parameter(f"{self.name}Services").stock

    @functools.cached_property
    def is_meant_to_be_empty(self) -> bool:
        """A role that the user added is there to get nodes, unless its count says otherwise."""
        if self.count > 0:
            return False
        counted = not self._overcloud.parameter(f"{self.name}Count").is_default
        defaults = self._deployment.catalog.tree.default_roles.data
        return counted or any(role["name"] == self.name for role in defaults)

    def locate(self, service: str) -> Position:
        return self.locate_listing(self.listed[service])

    def locate_listing(self, index: int) -> Position:
        return self._deployment.locate_service(self._deployed, index)

    def locate_networks(self) -> Position:
        if self.definition.stock:
            return self._deployment.command.position
        return self.definition.part("networks").locate(value=False)

    def locate_list(self) -> Position:
        if self.listed_in_data:
            return self.definition.part("ServicesDefault").locate(value=False)
        return self._overcloud.parameter(f"{self.name}Services").locate(value=False)


def template_of(deployment: Deployment, service: str) -> Template | None:
    location = deployment.registry.resolve(full_name(service)).location
    return deployment.files.template(location) if location else None


def service_name_of(deployment: Deployment, service: str) -> str:
    """Up to Rocky a container template takes its name from the Puppet one, named as it is."""
    location = deployment.registry.resolve(full_name(service)).location
    template = template_of(deployment, service)
    if location is None or template is None:
        return ""
    return template.service_name or stem(location.path).replace("-", "_")


def stem(path: str) -> str:
    return os.path.basename(path).removesuffix(".yaml")
