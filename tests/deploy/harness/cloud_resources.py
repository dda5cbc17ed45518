"""Train's Heat makes networks, ports and servers. These keep the real types' schemas."""

from heat.engine import resource, resources

from tests.deploy.harness.cloud import UNDERCLOUD
from tests.heat.harness.engine import assume_cloud


class _InNeutron(resource.Resource):
    kind = None

    def handle_create(self):
        given = {name: value for name, value in self.properties.items() if value}
        self.resource_id_set(self.make(UNDERCLOUD.network, given).id)

    def make(self, neutron, given):
        network = given.pop("network", None) or given.pop("network_id")
        given["network_id"] = neutron.get_network(network).id
        return getattr(neutron, f"create_{self.kind}")(**given)

    def _show_resource(self):
        return UNDERCLOUD.network.get(self.kind, self.resource_id).to_dict()

    def _resolve_attribute(self, name):
        return self.fields().get(name) if self.resource_id else None

    def fields(self):
        return self._show_resource()


class _Network(_InNeutron):
    kind = "network"

    def make(self, neutron, given):
        return neutron.create_network(**{**given, **given.get("value_specs", {})})

    def fields(self):
        segments = UNDERCLOUD.network.segments(network_id=self.resource_id)
        return {**super().fields(), "segments": [segment.to_dict() for segment in segments]}


class _Segment(_InNeutron):
    kind = "segment"


class _Subnet(_InNeutron):
    kind = "subnet"


class _Port(_InNeutron):
    kind = "port"

    def make(self, neutron, given):
        for wish in given.get("fixed_ips", []):
            if subnet := wish.get("subnet") or wish.get("subnet_id"):
                wish["subnet_id"] = neutron.get_subnet(subnet).id
        return super().make(neutron, given)

    def fields(self):
        neutron, port = UNDERCLOUD.network, super().fields()
        subnets = [neutron.get_subnet(fixed["subnet_id"]).to_dict() for fixed in port["fixed_ips"]]
        network = neutron.get_network(port["network_id"]).to_dict()
        return {**port, "subnets": subnets, "network": network}


class _Server(_Port):
    """All that the templates read of a server is its name and its port."""

    def make(self, neutron, given):
        (wanted,) = given["networks"]
        wish = {"subnet": wanted.get("subnet"), "ip_address": wanted.get("fixed_ip")}
        port = {"name": given["name"], "network": wanted["network"], "fixed_ips": [wish]}
        return super().make(neutron, port)

    def fields(self):
        port = super().fields()
        network, address = port["network"]["name"], port["fixed_ips"][0]["ip_address"]
        attachment = {"addr": address, "network": port["network"], "subnets": port["subnets"]}
        return {
            "name": port["name"],
            "networks": {network: [address]},
            "addresses": {network: [attachment]},
            "os_collect_config": {},
        }


def register():
    assume_cloud()
    types = resources.global_env()
    for name, stand_in in {
        "OS::Neutron::Net": _Network,
        "OS::Neutron::Port": _Port,
        "OS::Neutron::Segment": _Segment,
        "OS::Neutron::Subnet": _Subnet,
        "OS::Nova::Server": _Server,
    }.items():
        real = types.get_class(name)
        stand_in.properties_schema = real.properties_schema
        stand_in.attributes_schema = real.attributes_schema
        types.register_class(name, stand_in)
