"""A routed site of any size, with every address fixed on ctlplane and InternalApi."""

import yaml

NETWORKS = {"ctlplane": 10, "InternalApi": 11, "Storage": 12, "Tenant": 13}


def _subnet(octet, leaf):
    start = f"10.{octet}.{leaf}"
    vlan = {} if octet == NETWORKS["ctlplane"] else {"vlan": 50 * octet + leaf}
    return {"cidr": f"{start}.0/24", "gateway": f"{start}.1", **vlan}


def spec_text(hosts=1000, roles=50, leaves=20, release="17.1", networks=4):
    """Three of the hosts are controllers, and the rest are spread over the compute roles."""
    numbers = range(1, leaves + 1)
    octets = NETWORKS | {f"Extra{n}": 10 + n for n in range(len(NETWORKS), networks)}
    subnets = {
        name: {**_subnet(octet, 0), "leaves": {f"leaf{n}": _subnet(octet, n) for n in numbers}}
        for name, octet in octets.items()
    }
    _, *isolated = octets
    nics = [
        {"interface": "nic1", "networks": ["ctlplane"]},
        {"bond": ["nic2", "nic3"], "bridge": "br-ex", "networks": isolated},
    ]
    written = {
        f"Compute{n}": {
            "from": "Compute",
            "leaf": f"leaf{n % leaves + 1}",
            "networks": isolated,
            "nics": nics,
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
    spec = {"extends": "overcloud-ha", "release": release, "networks": subnets}
    return yaml.safe_dump(
        {**spec, "roles": {"Compute": None, **written}}, sort_keys=False, default_flow_style=None
    )
