"""The addresses that only the running cloud knows."""

from collections.abc import Iterator

from composer.base.findings import Finding
from composer.base.rule import Rule
from composer.base.wording import listed
from composer.site.records import Site
from composer.upgrading.move import Move

UNRECORDED_ADDRESS = Rule(
    "unrecorded-address",
    "warning",
    """A node or a virtual IP took its address from a pool, so no file holds it, and `upgrade -o`
    wrote none. Provisioning may then give it another, and cut off a running cloud.""",
    """
      $ compose-env upgrade --release 16.2 --to 17.1 -o new --templates -r roles.yaml -e site.yaml
      # roles.yaml
      - {name: Edge, CountDefault: 1, tags: [primary, controller], ServicesDefault: []}
      # site.yaml
      parameter_defaults:
        ControlFixedIPs: [{ip_address: 192.168.24.9}]
    +   EdgeIPs: {ctlplane: [192.168.24.10]}
    """,
)

# Services with a virtual IP of their own, and the names of their ports.
_SERVICE_VIPS = {"Redis": "redis_virtual_ip", "OVNDBs": "ovn_dbs_virtual_ip"}


def unrecorded_addresses(move: Move, site: Site) -> Iterator[Finding]:
    overcloud = move.today
    at = overcloud.deployment.command.position
    for role in site.roles:
        lacking = {
            host.name: missing
            for host in role.live_hosts
            if (missing := [name for name in role.subnets if name not in host.addresses])
        }
        if lacking:
            networks = dict.fromkeys(name for names in lacking.values() for name in names)
            message = (
                f"No file gives the address of {listed(lacking, most=3)} on {listed(networks)}."
            )
            fix = (
                "Take each from `openstack port list` on the undercloud, "
                "and write it as fixed_ip in the baremetal file."
            )
            yield UNRECORDED_ADDRESS.finding(at, role.name, message, fix)
    if pooled := [
        name for name, each in site.networks.items() if each.vip and not each.vip.address
    ]:
        message = f"No file gives the virtual IP on {listed(pooled)}."
        fix = "Give --exports, or write each as ip_address in the VIP file."
        yield UNRECORDED_ADDRESS.finding(at, "virtual IPs", message, fix)
    fixed = {vip.owner for vip in overcloud.vips}
    for service, port in _SERVICE_VIPS.items():
        if service in overcloud.running & move.later.running and service not in fixed:
            name = f"{service}VirtualFixedIPs"
            message = f"No file gives the virtual IP of {service}."
            fix = f"If `openstack port show {port}` finds one on the undercloud, set {name} to it."
            yield UNRECORDED_ADDRESS.finding(at, name, message, fix)
