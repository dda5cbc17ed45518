"""What a deployment comes to. Each part is worked out when it is first asked for."""

import functools
from collections.abc import Mapping

from composer.deployment.deployment import Deployment
from composer.overcloud.networks import Network, Subnet, networks_of
from composer.overcloud.nodes import Node
from composer.overcloud.parameter_names import ParameterNames
from composer.overcloud.parameters import Parameters, definitions
from composer.overcloud.roles import Role
from composer.overcloud.service_networks import ServiceNetworks
from composer.overcloud.value import Value
from composer.overcloud.vips import Vip, fixed_vips
lazy from composer.overcloud.evaluated import EvaluatedOvercloud
lazy from composer.overcloud.evaluated_templates import JudgedFailure, failures_of
lazy from composer.overcloud.nics.layouts import NicLayouts
lazy from composer.overcloud.puppet import PuppetCatalogs


class Overcloud:
    def __init__(self, deployment: Deployment, *, quick: bool = False, notes: bool = True) -> None:
        """`quick` leaves the stock templates unevaluated, even where there is a tree."""
        self.quick = quick
        # Whether anyone will read what is harmless.
        self.notes = notes
        self.deployment = deployment
        self.release = deployment.release
        self.stack_name = deployment.command.stack
        self.parameters = Parameters(deployment)

    def parameter(self, name: str) -> Value:
        return self.parameters[name]

    @functools.cached_property
    def parameter_names(self) -> ParameterNames:
        return ParameterNames(self.deployment)

    @functools.cached_property
    def roles(self) -> list[Role]:
        """None, if the roles data could not be read."""
        deployed = zip(self.deployment.roles, definitions(self.deployment.roles_data))
        return [Role(self, role, definition) for role, definition in deployed]

    @functools.cached_property
    def nodes(self) -> list[Node]:
        return [node for role in self.roles for node in role.nodes]

    @functools.cached_property
    def running(self) -> frozenset[str]:
        """The services of the roles that have nodes, or may have."""
        staffed = (role for role in self.roles if role.count > 0 or not self.counts_are_known)
        return frozenset(service for role in staffed for service in role.running)

    def has_hiera(self, *parts: str) -> bool:
        return any(role.has_hiera(*parts) for role in self.roles)

    @functools.cached_property
    def hiera_maps(self) -> Mapping[str, Role | None]:
        """The parameters that hold Puppet's data, each with its role unless it is for all."""
        by_role = {each.name: role for role in self.roles for each in role.hiera_maps}
        return {"ExtraConfig": None, **by_role}

    @functools.cached_property
    def role_parameter_maps(self) -> Mapping[str, Role]:
        """The parameters that hold a role's own values of other parameters."""
        return {f"{role.name}Parameters": role for role in self.roles}

    @functools.cached_property
    def networks(self) -> list[Network]:
        """Those of the network data. The control plane is the undercloud's."""
        return networks_of(self)

    @functools.cached_property
    def networks_by_lower(self) -> Mapping[str, Network]:
        """By the names that <Role>IPs and ServiceNetMap use."""
        named = {network.lower: network for network in self.networks}
        for network in self.networks:
            if renamed := self.parameter(f"{network.name}NetName").if_set.value:
                named[str(renamed)] = network
        return named

    @functools.cached_property
    def subnets(self) -> list[Subnet]:
        return [subnet for network in self.networks for subnet in network.subnets]

    @functools.cached_property
    def vips(self) -> list[Vip]:
        return fixed_vips(self)

    @functools.cached_property
    def evaluated(self) -> EvaluatedOvercloud:
        """The whole stack, as Heat would create it. Raises CannotRunError without a tree."""
        return EvaluatedOvercloud(self)

    @functools.cached_property
    def evaluation_failures(self) -> list[JudgedFailure]:
        """Of the user's own templates; with a tree and unless quick, of the stock ones too."""
        return failures_of(self)

    @functools.cached_property
    def nic_layouts(self) -> NicLayouts:
        return NicLayouts(self)

    @functools.cached_property
    def puppet(self) -> PuppetCatalogs:
        return PuppetCatalogs(self)

    @functools.cached_property
    def service_networks(self) -> ServiceNetworks:
        return ServiceNetworks(self)

    @property
    def has_deployed_servers(self) -> bool:
        """Whether Heat finds the nodes running, and does not boot them itself."""
        by_client = "--deployed-server" in self.deployment.command.flags
        server = self.deployment.registry.resolve("OS::TripleO::Server").location
        by_environment = server is not None and server.path.endswith("/deployed-server.yaml")
        return by_client or by_environment or self.release.client.ephemeral_heat

    def is_set_up_by_owner(self, role: Role) -> bool:
        """Whether its nodes ran, with a control plane address, before TripleO came to them."""
        provisioning = self.deployment.provisioning
        if not provisioning.runs:
            return self.has_deployed_servers and not self.release.client.ephemeral_heat
        names = {node.hostname for node in role.nodes}
        return {node.managed for node in provisioning.nodes if node.hostname in names} == {False}

    @property
    def ports_are_known(self) -> bool:
        """False where files are checked on their own, or one that may map the ports is unread."""
        return self.deployment.command.deploys and self.deployment.nodes_are_known

    @property
    def networks_are_known(self) -> bool:
        """False where the network data is unread, or was left out of a check of single files."""
        data = self.deployment.network_data
        is_left_out = data.stock and not data.entries and not self.deployment.command.deploys
        return data.readable and not is_left_out

    @property
    def counts_are_known(self) -> bool:
        """False where an unread file may set counts and host names."""
        return self.deployment.counts_are_known

    def is_certain(self, *values: Value) -> bool:
        """False if one of them is a stock value that an unread file may be there to replace."""
        read_whole = self.counts_are_known and self.deployment.network_data.readable
        return read_whole or not any(value.stock for value in values)
