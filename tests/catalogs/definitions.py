"""Roles data and network data that reach the conditions of the stock templates."""

import copy

NETWORKS = "External InternalApi Storage StorageMgmt Tenant Management StorageNFS TenantB Backup"
TAGS = "primary controller external_bridge compute ceph storage ovsdpdk standalone"
ROLE_KEYS = {
    "CountDefault": 3,
    "HostnameFormatDefault": "%stackname%-x-%index%",
    "FlavorDefault": "large",
    "ImageDefault": "other-image",
    "RoleParametersDefault": {"TunedProfileName": "fast"},
    "default_route_networks": ["External"],
    "networks_skip_config": ["Storage"],
    "disable_constraints": True,
    "disable_upgrade_deployment": True,
    "uses_deprecated_params": True,
    "deprecated_param_flavor": "OldFlavor",
    "deprecated_param_ips": "OldIPs",
    "deprecated_server_resource_name": "OldServer",
    "update_serial": 5,
    "rhsm_enforce": False,
}


def _some(chance, entries):
    return {key: value for key, value in entries.items() if chance.random() < 0.5}


def _subnet(chance, number):
    return {
        "ip_subnet": f"172.16.{number}.0/24",
        "allocation_pools": [{"start": f"172.16.{number}.4", "end": f"172.16.{number}.99"}],
        **_some(
            chance,
            {
                "vlan": 10 + number,
                "gateway_ip": f"172.16.{number}.1",
                "routes": [{"destination": "10.0.0.0/8", "nexthop": f"172.16.{number}.1"}],
                "ipv6_subnet": f"fd00:{number}::/64",
                "gateway_ipv6": f"fd00:{number}::1",
                "ipv6_allocation_pools": [
                    {"start": f"fd00:{number}::4", "end": f"fd00:{number}::9"}
                ],
            },
        ),
    }


def random_networks(chance):
    networks = []
    for number, name in enumerate(chance.sample(NETWORKS.split(), 5)):
        optional = {
            "vip": True,
            "mtu": 9000,
            "name_lower": f"{name.lower()}_net",
            "service_net_map_replace": "storage",
            "subnets": {f"leaf{number}": _subnet(chance, 100 + number)},
        }
        rare = {"enabled": False, "ipv6": True, "external_resource_vip_id": "an-id"}
        networks.append(
            {
                "name": name,
                **_subnet(chance, number),
                **_some(chance, optional),
                **_some(chance, _some(chance, rare)),
            }
        )
    return networks


def random_roles(chance, tree, networks):
    stock = [tree.stock_role(name) for name in chance.sample(tree.stock_role_names(), 2)]
    roles = []
    for name in ("Gpu", chance.choice(["CephFast", "ComputeOvsDpdkB", "Networker2"])):
        attached = {
            network["name"]: {"subnet": chance.choice([*network.get("subnets", ()), "a_subnet"])}
            for network in chance.sample(networks, 3)
        }
        roles.append(
            {
                "name": name,
                "networks": chance.choice([attached, list(attached)]),
                "tags": chance.sample(TAGS.split(), 3),
                "ServicesDefault": stock[0]["ServicesDefault"][:5],
                **_some(chance, ROLE_KEYS),
            }
        )
    return [roles[0], *stock, roles[1]]


def spoilt(kind, roles, networks):
    roles, networks = copy.deepcopy((roles, networks))
    name = networks[0]["name"]
    networks[0].pop("enabled", None)
    entry, key, value = [
        (networks[0], "subnets", None),
        (networks[0], "subnets", {"leaf": None}),
        (networks[0], "ip_subnet", None),
        (roles[0], "networks", {name: None}),
        (roles[0], "default_route_networks", None),
        (networks[0], "subnets", [{"ip_subnet": "192.0.2.0/24"}]),
    ][kind]
    entry[key] = value
    return roles, networks
