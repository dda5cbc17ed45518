"""A stand-in for the undercloud's Neutron, as openstacksdk presents it.

Neutron picks addresses at random. This takes the lowest, and leaves those that the site names.
"""

import functools
from ipaddress import ip_address, ip_network

from openstack.exceptions import BadRequestException, ConflictException, ResourceNotFound


class Record(dict):
    """A resource, whose fields read as items or as attributes."""

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return self.get(name)

    def to_dict(self):
        return dict(self)


class Records:
    def __init__(self, reserved):
        self.reserved = reserved
        self.by_id = {}
        self.made = 0

    def add(self, kind, **fields):
        self.made += 1
        record = Record({"name": None, "tags": [], **fields})
        record.update(kind=kind, id=f"00000000-0000-4000-8000-{self.made:012}")
        self.by_id[record.id] = record
        return record

    def search(self, kind, tags=(), **fields):
        return (
            record
            for record in list(self.by_id.values())
            if record.kind == kind
            and set(tags) <= set(record.tags)
            and all(record.get(name) == value for name, value in fields.items())
        )

    def find(self, kind, name_or_id, ignore_missing=True, **fields):
        for record in self.search(kind, **fields):
            if name_or_id in (record.id, record.name):
                return record
        if ignore_missing:
            return None
        raise ResourceNotFound(f"No {kind} found for {name_or_id}")

    def get(self, kind, reference):
        return self.find(kind, getattr(reference, "id", reference), ignore_missing=False)

    def update(self, kind, reference, **fields):
        record = self.get(kind, reference)
        record.update(fields)
        return record

    def delete(self, kind, reference, **_options):
        del self.by_id[self.get(kind, reference).id]


class Neutron(Records):
    def set_tags(self, record, tags):
        # The caller may hold a copy.
        record["tags"] = self.by_id[record.id]["tags"] = sorted(tags)

    def create_network(self, **fields):
        network = self.add("network", subnet_ids=[], **fields)
        # Every network starts with a segment that has no name.
        self.create_segment(network_id=network.id)
        return network

    def create_subnet(self, network_id, cidr, gateway_ip=None, allocation_pools=None, **fields):
        block = ip_network(cidr)
        if any(block.overlaps(ip_network(s.cidr)) for s in self.subnets(network_id=network_id)):
            raise BadRequestException(f"{cidr} overlaps another subnet of its network")
        for pool in allocation_pools or []:
            _check_pool(block, gateway_ip, ip_address(pool["start"]), ip_address(pool["end"]))
        subnet = self.add(
            "subnet",
            **{"dns_nameservers": [], "host_routes": [], **fields, "ip_version": block.version},
            network_id=network_id,
            cidr=cidr,
            gateway_ip=gateway_ip,
            allocation_pools=allocation_pools or [{"start": str(block[1]), "end": str(block[-2])}],
        )
        self.get_network(network_id).subnet_ids.append(subnet.id)
        return subnet

    def create_port(self, network_id, fixed_ips=None, dns_name=None, **fields):
        network = self.get_network(network_id)
        wishes = fixed_ips or ([{}] if network.subnet_ids else [])
        return self.add(
            "port",
            **fields,
            network_id=network_id,
            fixed_ips=[self._allocate(network, wish) for wish in wishes],
            dns_name=(dns_name or "").lower(),
            mac_address="02:00:00:" + self.made.to_bytes(3, "big").hex(":"),
        )

    def create_ports(self, definitions):
        return [self.create_port(**definition) for definition in definitions]

    def _allocate(self, network, wish):
        taken = {
            ip_address(fixed["ip_address"])
            for port in self.ports(network_id=network.id)
            for fixed in port.fixed_ips
        }
        wanted = wish.get("ip_address") and ip_address(wish["ip_address"])
        if wanted in taken:
            raise ConflictException(f"{wanted} is already allocated on {network.name}")
        for subnet in self.subnets(network_id=network.id):
            if wish.get("subnet_id") in (None, subnet.id):
                address = wanted or next(self._free(subnet, taken), None)
                if address and _is_host(address, ip_network(subnet.cidr)):
                    return {"subnet_id": subnet.id, "ip_address": str(address)}
        if wanted:
            raise BadRequestException(f"{wanted} is no host of a chosen subnet of {network.name}")
        raise ConflictException(f"{network.name} has no address left")

    def _free(self, subnet, taken):
        for pool in subnet.allocation_pools:
            address, last = ip_address(pool["start"]), ip_address(pool["end"])
            while address <= last:
                if address not in taken and str(address) not in {subnet.gateway_ip, *self.reserved}:
                    yield address
                address += 1


def _is_host(address, block):
    is_broadcast = block.version == 4 and address == block.broadcast_address
    return address in block and address != block.network_address and not is_broadcast


def _check_pool(block, gateway, first, last):
    if first not in block or last not in block or first > last:
        raise BadRequestException(f"the pool {first}-{last} is no range within {block}")
    if gateway and first <= ip_address(gateway) <= last:
        raise ConflictException(f"the pool {first}-{last} holds the gateway {gateway}")


Neutron.create_segment = functools.partialmethod(Records.add, "segment")
for _kind in ("network", "port", "segment", "subnet"):
    setattr(Neutron, f"{_kind}s", functools.partialmethod(Records.search, _kind))
    for _verb in ("delete", "find", "get", "update"):
        setattr(
            Neutron, f"{_verb}_{_kind}", functools.partialmethod(getattr(Records, _verb), _kind)
        )
