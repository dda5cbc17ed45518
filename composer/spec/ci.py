"""The same spec on the nodes of a CI job, which already run and share one overlay network."""

import ipaddress
import json

from composer.base.addresses import USUAL_PREFIX, Range
from composer.spec.overrides import Override
from composer.spec.planned import SpecDeployment
from composer.spec.source import PREPROVISIONED, Spec
from composer.templates.names import CONTROL_PLANE

# As in multinode-k8s: on an undercloud's default control plane, just above its DHCP range.
_USUAL_RANGE = ipaddress.ip_network("192.168.24.0/24")
_FIRST_NODE = 30
# Room for the undercloud's own addresses and ranges, above the last node.
_SPARE = 32


def suits_ci(planned: SpecDeployment) -> bool:
    """Whether there is a version for CI. No job can make a site's own cabling or provisioning."""
    site = planned.resolved.site
    is_cabled = any(role.nics for role in site.roles) or len(site.control_plane.subnets) > 1
    has_nodes = any(role.live_hosts for role in site.roles)
    return has_nodes and not (site.preprovisioned or is_cabled or planned.has_own_ports)


def for_ci(planned: SpecDeployment) -> Spec:
    spec, site = planned.spec, planned.resolved.site
    subnet = site.control_plane.subnets[0]
    hosts = [host for role in site.roles for host in role.hosts]
    fixed = [x.addresses[CONTROL_PLANE] for x in hosts if CONTROL_PLANE in x.addresses]
    cidr = ipaddress.ip_network(subnet.cidr) if subnet.cidr else _range_for(fixed, len(hosts))
    free = (str(address) for address in cidr.hosts() if str(address) not in fixed)
    changes = {
        "provisioning": PREPROVISIONED,
        "first_address": str(cidr[min(_FIRST_NODE, cidr.num_addresses // 2)]),
        f"networks.{CONTROL_PLANE}": {
            "cidr": str(cidr),
            "gateway": subnet.gateway or next(free, None),
        },
        "roles": {role.name: {"nic_config": "multinode", "baremetal": None} for role in site.roles},
    }
    overrides = (
        Override(f"{path}={json.dumps(value)}", number)
        for number, (path, value) in enumerate(changes.items(), len(spec.layers))
    )
    return Spec(spec.name, [*spec.layers, *overrides])


def _range_for(fixed: list[str], nodes: int) -> Range:
    """The job installs its own undercloud, so any range will do that holds the nodes."""
    addresses = [ipaddress.ip_address(text) for text in fixed]
    cidr = _USUAL_RANGE
    if addresses:
        cidr = ipaddress.ip_network(
            (addresses[0], USUAL_PREFIX[addresses[0].version]), strict=False
        )
    others = [address for address in addresses if address.version == cidr.version]
    while cidr.num_addresses < _FIRST_NODE + nodes + _SPARE or any(x not in cidr for x in others):
        cidr = cidr.supernet()
    return cidr
