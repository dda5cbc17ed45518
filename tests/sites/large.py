"""A routed site of any size, with every address fixed on ctlplane and InternalApi."""

import yaml

NETWORKS = {"ctlplane": 10, "InternalApi": 11, "Storage": 12, "Tenant": 13}
NICS = [
    {"interface": "nic1", "networks": ["ctlplane"]},
    {"bond": ["nic2", "nic3"], "bridge": "br-ex", "networks": ["InternalApi", "Storage", "Tenant"]},
]


def _subnet(network, leaf):
    start = f"10.{NETWORKS[network]}.{leaf}"
    vlan = {} if network == "ctlplane" else {"vlan": 100 * NETWORKS[network] + leaf}
    return {"cidr": f"{start}.0/24", "gateway": f"{start}.1", **vlan}


def spec_text(hosts=1000, roles=50, leaves=20, release="17.1"):
    """Three of the hosts are controllers, and the rest are spread over the compute roles."""
    numbers = range(1, leaves + 1)
    networks = {
        name: {**_subnet(name, 0), "leaves": {f"leaf{n}": _subnet(name, n) for n in numbers}}
        for name in NETWORKS
    }
    written = {
        f"Compute{n}": {
            "from": "Compute",
            "leaf": f"leaf{n % leaves + 1}",
            "nics": NICS,
            "hosts": [],
        }
        for n in range(roles - 1)
    }
    used = dict.fromkeys(numbers, 10)
    for index in range(hosts - 3):
        role = index % (roles - 1)
        leaf = role % leaves + 1
        used[leaf] += 1
        address, internal = (f"10.{n}.{leaf}.{used[leaf]}" for n in (10, 11))
        host = {
            "name": f"compute-{index}",
            "address": address,
            "addresses": {"InternalApi": internal},
        }
        written[f"Compute{role}"]["hosts"].append(host)
    spec = {"extends": "overcloud-ha", "release": release, "networks": networks}
    return yaml.safe_dump(
        {**spec, "roles": {"Compute": None, **written}}, sort_keys=False, default_flow_style=None
    )
