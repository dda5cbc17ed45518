"""Changes to the network, VIP and baremetal files."""

from tests.deploy.seeded.site import PROVISIONING_RELEASES, Changes

CHANGES = Changes()


def _internal_subnet(site):
    network = site.networks[1]
    return network["subnets"]["internal_api_subnet"] if site.provisions else network


@CHANGES.on()
def address_pool(site):
    _internal_subnet(site)["allocation_pools"][0].update(
        site.pick(
            [
                {"start": "172.16.2.1"},
                {"end": "172.16.9.199"},
                {"end": "172.16.2.100"},
                {"end": "172.16.2.20"},
                {"start": "172.16.2.10"},
            ]
        )
    )


@CHANGES.on(*PROVISIONING_RELEASES)
def network_key(site):
    site.networks[1].update(
        site.pick([{"enabled": True}, {"mtu": 900}, {"mtu": 9000}, {"vlan": 20}, {"vip": "yes"}])
    )


@CHANGES.on(*PROVISIONING_RELEASES)
def subnet_key(site):
    route = {"destination": "172.16.12.0/24", "nexthop": "172.16.2.1"}
    _internal_subnet(site).update(
        site.pick(
            [
                {"vlan": 5000},
                {"ip_subnet": "172.16.2.0/33"},
                {"gateway": "172.16.2.1"},
                {"routes": [route]},
                {"routes": [{**route, "next_hop": "172.16.2.1"}]},
            ]
        )
    )


@CHANGES.on(*PROVISIONING_RELEASES)
def networks_of_version_1(site):
    for network in site.networks:
        network.update(*network.pop("subnets").values())
    site.flags += site.pick([[], [["--allow-deprecated-network-data"]]])


@CHANGES.on(*PROVISIONING_RELEASES)
def vip_entry(site):
    site.vips[2].update(
        site.pick(
            [
                {"ip_address": "172.16.2.5"},
                {"ip_address": "198.51.100.5"},
                {"network": "InternalApi"},
                {"subnet": "internal_api_leaf1"},
                {"subnet": "internal_api_subnet", "dns_name": "overcloud"},
            ]
        )
    )


@CHANGES.on(*PROVISIONING_RELEASES)
def vip_left_out(site):
    del site.vips[site.pick([0, 0, 2])]


@CHANGES.on(*PROVISIONING_RELEASES)
def role_entry(site):
    site.nodes[1].update(
        site.pick(
            [
                {"hostname_format": "worker-%index%"},
                {"count": "1"},
                {"default": {}},
                {"instances": [{"hostname": f"worker-{index}"} for index in range(2)]},
                {"instances": [{"hostname": "worker-0", "provisioned": False}, {"name": "node1"}]},
            ]
        )
    )


@CHANGES.on(*PROVISIONING_RELEASES)
def role_defaults(site):
    defaults = site.nodes[1]["defaults"]
    networks = defaults["networks"]
    defaults.update(
        site.pick(
            [
                {"hostname": "worker"},
                {"profile": "compute"},
                {"network_config": {"templates": "nics.j2"}},
                {"networks": [*networks, {"network": "backup"}]},
                {"networks": [*networks[:-1], {**networks[-1], "subnet": "leaf9"}]},
            ]
        )
    )


@CHANGES.on(*PROVISIONING_RELEASES)
def named_instances(site):
    site.nodes[1]["count"] = site.parameters["ComputeCount"] = 2
    first, second = site.nodes[1]["instances"] = [
        {
            "hostname": f"worker-{index}",
            "name": f"node{index}",
            "networks": [{"network": "internal_api", "fixed_ip": f"172.16.2.2{index}"}],
        }
        for index in range(2)
    ]
    repeated = site.pick([None, None, "hostname", "name", "networks"])
    if repeated:
        second[repeated] = first[repeated]


@CHANGES.on(*PROVISIONING_RELEASES)
def nodes_that_already_run(site):
    form = site.pick(["networks", "networks", "management_ip"])
    addresses = (f"192.168.24.{last}" for last in range(3, 9))
    for role in site.nodes:
        role["defaults"]["managed"] = False
        del role["defaults"]["networks"][0]
        role["instances"] = []
        for index, address in zip(range(role["count"]), addresses):
            port = [{"network": "ctlplane", "fixed_ip": address}]
            own = {form: port if form == "networks" else address}
            role["instances"].append({"hostname": f"{role['name'].lower()}-{index}", **own})
