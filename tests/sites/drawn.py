"""Sound specs of whole sites, drawn by chance."""

import ipaddress

NETWORKS = ("External", "InternalApi", "Storage", "StorageMgmt", "Tenant")
ROLES = {"Controller": NETWORKS, "Compute": ("InternalApi", "Storage", "Tenant")}


def _subnet(number, leaf, ipv6):
    cidr = ipaddress.ip_network(
        f"fd00:{number}:{leaf}::/64" if ipv6 else f"10.{number}.{leaf}.0/24"
    )
    return {"cidr": str(cidr), "gateway": str(cidr[1])}


def _network(chance, name, leaves):
    number, ipv6 = NETWORKS.index(name) + 1, name != "Tenant" and chance.random() < 0.25
    tagged = chance.random() < 0.8
    subnets = [
        {**_subnet(number, leaf, ipv6), **({"vlan": 10 * number + leaf} if tagged else {})}
        for leaf in range(1 + leaves * (name in ROLES["Compute"]))
    ]
    network = {**subnets[0], "mtu": chance.choice([None, 1500, 9000])}
    if len(subnets) > 1:
        network["leaves"] = {f"leaf{n}": each for n, each in enumerate(subnets) if n}
    return network


def _nics(chance, networks):
    devices = (f"nic{number}" for number in range(1, 20))
    links = [["ctlplane"]]
    for name, network in networks.items():
        if "vlan" in network and chance.random() < 0.6:
            chance.choice(links).append(name)
        else:
            links.append([name])
    nics = []
    for number, link in enumerate(links):
        nic = {"interface": next(devices)}
        if number and chance.random() < 0.5:
            mode = chance.choice(["active-backup", "802.3ad", "balance-slb"])
            nic = {"bond": [nic["interface"], next(devices)], "mode": mode}
        if nic.get("mode") == "balance-slb" or "External" in link:
            nic["bridge"] = "br-ex" if "External" in link else f"br-{number}"
        nics.append({**nic, "networks": link})
    return nics


def _role(chance, name, stock, networks, leaf, first):
    on = {each: networks[each] for each in ROLES[stock] if each in networks}
    subnets = {each: x["leaves"][leaf] if leaf and "leaves" in x else x for each, x in on.items()}
    hosts = [
        {
            "name": f"{name.lower()}-{index}",
            "address": f"192.168.24.{first + index}",
            "addresses": {
                each: str(ipaddress.ip_network(x["cidr"])[first + index])
                for each, x in subnets.items()
            },
            "retired": stock == "Compute" and index == 1 and chance.random() < 0.5,
        }
        for index in range(1 if stock == "Controller" else 3)
    ]
    nics = _nics(chance, on) if chance.random() < 0.7 else None
    return {"from": stock, "leaf": leaf, "nics": nics, "hosts": hosts}


def drawn_spec(chance):
    """Every address is fixed, so that nothing is left to the deploy."""
    leaves = chance.randrange(3)
    names = [name for name in NETWORKS if name == "InternalApi" or chance.random() < 0.7]
    networks = {name: _network(chance, name, leaves) for name in names}
    places = [("Controller", "Controller", None), ("Compute", "Compute", None)]
    places += [(f"Leaf{n}", "Compute", f"leaf{n}") for n in range(1, leaves + 1)]
    roles = {
        name: _role(chance, name, stock, networks, leaf, 30 + 10 * number)
        for number, (name, stock, leaf) in enumerate(places)
    }
    return {
        "extends": "overcloud-minimal",
        "provisioning": chance.choice(["ironic", "preprovisioned"]),
        "networks": {
            "ctlplane": {"cidr": "192.168.24.0/24", "gateway": "192.168.24.1"},
            **networks,
        },
        "roles": roles,
        "parameters": {"DnsServers": ["192.168.24.1"], "NeutronEnableDVR": False},
    }
