"""Stand-ins for the undercloud's Neutron and Nova, inside the real Heat.

Each type keeps Heat's own properties and attributes. Only the service behind it is replaced.
"""

import contextlib
import ipaddress
import itertools

from tests.heat.harness.engine import engine

CTLPLANE = {
    "network": {
        "name": "ctlplane",
        "mtu": 1500,
        "dns_domain": "ctlplane.localdomain.",
        "tags": ["192.0.2.0/24"],
    },
    "subnets": {
        "ctlplane-subnet": {
            "name": "ctlplane-subnet",
            "cidr": "192.0.2.0/24",
            "gateway_ip": "192.0.2.1",
            "ip_version": 4,
            "dns_nameservers": ["192.0.2.1"],
            "host_routes": [],
        }
    },
}


class Cloud:
    def __init__(self):
        self.rows = {}
        self._serial = itertools.count(100)
        network = self.network(CTLPLANE["network"])
        for subnet in CTLPLANE["subnets"].values():
            self.subnet({**subnet, "network": network["id"]})

    def network(self, given):
        defaults = {"mtu": 1500, "segments": [{"id": "first-segment"}]}
        return self._add("network", {**defaults, **given, **given.get("value_specs", {})})

    def segment(self, given):
        return self._add("segment", given)

    def subnet(self, given):
        block = ipaddress.ip_network(given["cidr"])
        defaults = {"host_routes": [], "dns_nameservers": [], "gateway_ip": str(block[1])}
        row = {**defaults, **given, "network_id": self._find("network", given["network"])["id"]}
        return self._add("subnet", {**row, "gateway_ip": row["gateway_ip"] or None})

    def port(self, given):
        network = self._find("network", given["network"])
        own = [row for row in self.rows.values() if row.get("network_id") == network["id"]]
        wishes = given.get("fixed_ips") or [{}] * bool(own)
        granted = [self._address(own, wish) for wish in wishes]
        row = {
            "network": network,
            "subnets": [subnet for subnet, _ in granted],
            "fixed_ips": [{"subnet_id": s["id"], "ip_address": ip} for s, ip in granted],
            "mac_address": "02:00:00:00:{:02x}:{:02x}".format(*divmod(len(self.rows), 256)),
        }
        return self._add("port", {**given, **row})

    def server(self, given):
        (wish,) = given["networks"]
        asked = {"subnet": wish.get("subnet"), "ip_address": wish.get("fixed_ip")}
        port = self.port({"network": wish["network"], "fixed_ips": [asked]})
        address = port["fixed_ips"][0]["ip_address"]
        details = {"addr": address, "subnets": port["subnets"], "network": port["network"]}
        row = {"networks": {"ctlplane": [address]}, "addresses": {"ctlplane": [details]}}
        return self._add("server", {**given, **row, "os_collect_config": {}})

    def _address(self, subnets, wish):
        if fixed := wish.get("ip_address"):
            address = ipaddress.ip_address(fixed)
            return next(s for s in subnets if address in ipaddress.ip_network(s["cidr"])), fixed
        name = wish.get("subnet")
        subnet = next((s for s in subnets if name in (s["name"], s["id"])), subnets[0])
        return subnet, str(ipaddress.ip_network(subnet["cidr"])[next(self._serial)])

    def _add(self, kind, row):
        identity = f"{kind}-{len(self.rows)}"
        self.rows[identity] = {**row, "id": identity}
        return self.rows[identity]

    def _find(self, kind, name):
        rows = (row for identity, row in self.rows.items() if identity.startswith(kind))
        return next(row for row in rows if name in (row["id"], row.get("name")))


@contextlib.contextmanager
def stand_in_cloud():
    engine()
    from heat.engine import resources

    cloud, environment = Cloud(), resources.global_env()
    makers = {
        "OS::Neutron::Net": cloud.network,
        "OS::Neutron::Port": cloud.port,
        "OS::Neutron::Segment": cloud.segment,
        "OS::Neutron::Subnet": cloud.subnet,
        "OS::Nova::Server": cloud.server,
    }
    real = {name: environment.get_class(name) for name in makers}
    for name, make in makers.items():
        environment.register_class(name, _stand_in(real[name], make, cloud))
    try:
        yield
    finally:
        for name, kind in real.items():
            environment.register_class(name, kind)


def _stand_in(real, make, cloud):
    from heat.engine import resource

    class StandIn(resource.Resource):
        properties_schema = real.properties_schema
        attributes_schema = real.attributes_schema

        def handle_create(self):
            given = {name: value for name, value in self.properties.items() if value is not None}
            self.resource_id_set(make(given)["id"])

        def _show_resource(self):
            return cloud.rows[self.resource_id]

        def _resolve_attribute(self, name):
            return cloud.rows.get(self.resource_id, {}).get(name)

    return StandIn
