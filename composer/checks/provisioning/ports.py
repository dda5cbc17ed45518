"""The networks, subnets and addresses that the baremetal and VIP files ask Neutron for."""

from collections.abc import Iterator

from composer.base.addresses import Address, Range, is_host_of, parse_address
from composer.base.rule import Rule
from composer.base.spelling import letters_of
from composer.base.wording import did_you_mean, listed
from composer.checks.rule import Problem, checks
from composer.deployment.provisioning.records import Port, Provisioning
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import CONTROL_PLANE


def _written_ports(overcloud: Overcloud) -> Iterator[tuple[Port, bool]]:
    """Each entry once, however many nodes inherit it, and whether it is a virtual IP's."""
    provisioning = overcloud.deployment.provisioning
    if overcloud.release.client.provisions == "all":
        ports = (port for node in provisioning.nodes for port in node.ports.values())
        yield from ((port, False) for port in {port.place.path: port for port in ports}.values())
        assumed = "vips" in provisioning.earlier and not provisioning.vip_data
        yield from ((port, True) for port in provisioning.vips.values() if not assumed)


UNKNOWN_PORT_NETWORK = Rule(
    "unknown-port-network",
    "error",
    """The baremetal or VIP file names a network that the network data lacks. Both go by
    `name_lower`. Provisioning refuses a port on such a network. It accepts one in
    `default_route_network`, and the node then has no default route.""",
    """
      $ compose-env check --release wallaby --files-only -n networks.yaml --vip-file vips.yaml
      # networks.yaml
      - name: InternalApi
        name_lower: internal_api
        vip: true
        subnets: {internal_api_subnet: {ip_subnet: 172.16.2.0/24}}
      # vips.yaml
      - network: ctlplane
    - - network: internalapi
    + - network: internal_api
    """,
)


@checks(UNKNOWN_PORT_NETWORK)
def unknown_networks(overcloud: Overcloud) -> Iterator[Problem]:
    deployment, provisioning = overcloud.deployment, overcloud.deployment.provisioning
    data = deployment.network_data
    # A file that is checked on its own may go with network data that was not given.
    left_out = data.stock and not deployment.command.deploys
    if not data.readable or left_out or (data.source.data and not data.entries):
        return
    for port, _ in _written_ports(overcloud):
        if provisioning.network(port.network) is None:
            message = f"The network data has no network with the name_lower {port.network}."
            fix = _network_fix(provisioning, port.network)
            yield Problem(port.place.inside("network").value_position, port.network, message, fix)
    for node in provisioning.nodes if overcloud.release.client.provisions == "all" else ():
        routed = node.network_config.get("default_route_network")
        for name in routed.items() if routed else ():
            if not isinstance(name.value, str) or name.value in node.ports:
                continue
            message = f"The default route is to be on {name.value}, where the node has no port."
            fix = f"Add {name.value} to its networks, or name another."
            if provisioning.network(name.value) is None:
                fix = _network_fix(provisioning, name.value)
            yield Problem(name.place.value_position, name.value, message, fix)


def _network_fix(provisioning: Provisioning, name: str) -> str:
    if not provisioning.networks:
        return "Pass the network data with -n."
    spellings = {"controlplane": CONTROL_PLANE, CONTROL_PLANE: CONTROL_PLANE}
    for lower, network in provisioning.networks.items():
        spellings |= {letters_of(lower): lower, letters_of(network.name): lower}
    if meant := spellings.get(letters_of(name)):
        return f"Write {meant}."
    known = [CONTROL_PLANE, *provisioning.networks]
    return did_you_mean(name, known, f"Write {listed(known, 'or')}, or add the network.")


UNKNOWN_PORT_SUBNET = Rule(
    "unknown-port-subnet",
    "error",
    """A port of the baremetal or VIP file names a subnet that its network lacks, or names neither a
    subnet nor an address on a network with several. Provisioning refuses both. Beside a node's
    fixed address the subnet is ignored, so one that does not hold the address is a warning.""",
    """
      $ compose-env check --release wallaby --files-only -n networks.yaml --vip-file vips.yaml
      # networks.yaml
      - name: Storage
        vip: true
        subnets: {storage_subnet: {ip_subnet: 172.16.1.0/24}}
      # vips.yaml
      - network: ctlplane
    - - {network: storage, subnet: storage_leaf1}
    + - {network: storage, subnet: storage_subnet}
    """,
)


@checks(UNKNOWN_PORT_SUBNET)
def unknown_subnets(overcloud: Overcloud) -> Iterator[Problem]:
    for port, is_vip in _written_ports(overcloud):
        network = overcloud.deployment.provisioning.network(port.network)
        if network is None or not network.whole:
            continue
        name, known = port.entry.text("subnet"), network.subnets
        addressed = port.entry.text("ip_address" if is_vip else "fixed_ip")
        position = port.place.inside("subnet").value_position
        if name and name not in known:
            fix = did_you_mean(name, known, f"It has {listed(known)}.")
            refused = is_vip or not (addressed or port.vif)
            message = f"{port.network} has no subnet {name}."
            yield Problem(position, name, message, fix, None if refused else "warning")
        elif name and port.subnet and port.subnet.name != name:
            message = f"{port.address} lies in {port.subnet.name}, so {name} is ignored."
            yield Problem(position, name, message, "Correct the address or the subnet.", "warning")
        elif len(known) > 1 and not (name or addressed or (port.vif and not is_vip)):
            message = f"{port.network} has several subnets, and this port names none."
            fix = f"Add subnet: {listed(known, 'or')}."
            yield Problem(port.place.position, port.network, message, fix)


INVALID_PORT_ADDRESS = Rule(
    "invalid-port-address",
    "error",
    """A `fixed_ip` or `ip_address` is no address, or is the first or the broadcast address of its
    subnet. Neutron refuses the port.""",
    """
      $ compose-env check --release wallaby --files-only --vip-file vips.yaml
      # vips.yaml
      - network: ctlplane
    -   ip_address: 192.168.24.200/24
    +   ip_address: 192.168.24.200
    """,
)


@checks(INVALID_PORT_ADDRESS)
def invalid_addresses(overcloud: Overcloud) -> Iterator[Problem]:
    for port, is_vip in _written_ports(overcloud):
        key = "ip_address" if is_vip else "fixed_ip"
        if not (text := port.entry.text(key)):
            continue
        position, address = port.place.inside(key).value_position, parse_address(text)
        if address is None:
            fix = "Write it like 172.16.2.4, with no prefix length."
            yield Problem(position, key, f"{key} is not an IP address.", fix)
        elif port.subnet and _is_end(address, port.subnet.cidr):
            message = f"No port can have {address}, which is an end of {port.subnet.cidr}."
            yield Problem(position, key, message, "Take an address between the ends.")


def _is_end(address: Address, cidr: Range) -> bool:
    return cidr.num_addresses > 2 and not is_host_of(address, cidr)


IGNORED_VIP_FILE = Rule(
    "ignored-vip-file",
    "warning",
    """The client provisions virtual IPs only with `-b`. Without it, `--vip-file` changes nothing,
    and the addresses are those of the environments.""",
    """
      $ compose-env check --release wallaby --script deploy.sh
      # deploy.sh
    - openstack overcloud deploy --templates --vip-file vips.yaml
    + openstack overcloud deploy --templates --vip-file vips.yaml -b baremetal.yaml
      # vips.yaml
      - network: ctlplane
      # baremetal.yaml
      - name: Controller
      - name: Compute
    """,
)


@checks(IGNORED_VIP_FILE)
def vip_file_without_provisioning(overcloud: Overcloud) -> Iterator[Problem]:
    command, provisioning = overcloud.deployment.command, overcloud.deployment.provisioning
    ignores = overcloud.release.client.provisions == "all" and not provisioning.gives("vips")
    if command.vip_file and command.deploys and command.complete and ignores:
        message = "Without -b the client provisions nothing, and ignores this file."
        fix = "Pass -b with the baremetal file, or leave --vip-file out."
        yield Problem(command.vip_file.position, "--vip-file", message, fix)
