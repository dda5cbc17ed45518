"""Default routes, next hops, and the routes between a network's leaves."""

from collections.abc import Iterator

from composer.base.addresses import Address, Range
from composer.base.findings import Severity
from composer.base.record import Record
from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed
from composer.checks.blame import bare
from composer.checks.networks.ranges import OUTSIDE_SUBNET
from composer.checks.rule import Problem, checks
from composer.overcloud.networks import Subnet, isolated_subnet_holding, stated_control_plane
from composer.overcloud.nics.attachments import Attachment
from composer.overcloud.nics.layout import Device, NicLayout, is_true
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
from composer.templates.names import CONTROL_PLANE


def _destination(route: Value) -> Range | None:
    return route.part("ip_netmask").range or route.part("destination").range


class _Route(Record):
    device: Device
    entry: Value

    @property
    def hop(self) -> Value:
        return self.entry.part("next_hop" if "next_hop" in self.entry.value else "nexthop")

    @property
    def destination(self) -> Range | None:
        return _destination(self.entry)

    @property
    def is_default(self) -> bool:
        destination = self.destination
        everywhere = destination is not None and destination.prefixlen == 0
        return everywhere or is_true(self.entry.part("default"))

    @property
    def options(self) -> str:
        return str(self.entry.part("route_options").value or "")

    @property
    def is_in_main_table(self) -> bool:
        return self.entry.part("table").value in (None, "main", 254) and "table" not in self.options


def _routes(layout: NicLayout) -> list[_Route]:
    entries = ((device, each) for device in layout.devices for each in device["routes"].items())
    return [_Route(device, each) for device, each in entries if isinstance(each.value, dict)]


DEFAULT_ROUTE = Rule(
    "default-route",
    "error",
    """A node gets several default routes with one metric, so which of them it uses changes from
    boot to boot. A node with none, and no DHCP, is a warning: it reaches no registry, name server
    or clock beyond its own networks. So is DHCP that may bring a second one, and a baremetal file
    that leaves the default route on ctlplane against the roles data.""",
    """
      $ compose-env check --release wallaby -e site.yaml --map /home/stack=.
      # site.yaml
      parameter_defaults:
        ComputeNetworkConfigTemplate: /home/stack/compute.j2
      # compute.j2
      network_config:
      - type: interface
        name: nic1
        addresses: [{ip_netmask: 192.0.2.10/24}]
        routes: [{default: true, next_hop: 192.0.2.1}]
      - type: interface
        name: nic2
        addresses: [{ip_netmask: 198.51.100.10/24}]
    -   routes: [{default: true, next_hop: 198.51.100.1}]
    """,
)


@checks(DEFAULT_ROUTE)
def default_routes(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in overcloud.nic_layouts.own:
        defaults = [each for each in _routes(layout) if each.is_default and each.is_in_main_table]
        seen: dict[tuple[bool, str], _Route] = {}
        for route in defaults:
            first = seen.setdefault((":" in str(route.hop.value), route.options), route)
            if (first.device, first.hop.value) != (route.device, route.hop.value):
                devices = listed(dict.fromkeys((first.device, route.device)))
                message = f"{layout.role.name} gets two default routes, on {devices}."
                fix = f"Keep one, and let {_default_route_setting(layout)} name its network alone."
                severity: Severity | None = None if route.hop.value and first.hop.value else "note"
                yield Problem(route.entry.locate(), "default", message, fix, severity)
        is_read = all(isinstance(d["routes"].value or [], list) for d in layout.devices)
        entries = layout.content.entries
        is_whole = layout.is_whole and overcloud.deployment.network_data.readable
        if entries and is_whole and is_read and not defaults and not layout.uses_dhcp:
            message = f"{layout.role.name} gets no default route."
            fix = f"Give a device the routes of the network in {_default_route_setting(layout)}."
            yield Problem(entries.locate(value=False), "default", message, fix, "warning")
        for device in layout.devices if defaults else ():
            takes_one = device["defroute"].value is None
            is_other = not device.parent and all(route.device is not device for route in defaults)
            if is_true(device["use_dhcp"]) and takes_one and is_other and not device.addresses:
                message = f"DHCP on {device} may replace the default route on {defaults[0].device}."
                position = device["use_dhcp"].locate(value=False)
                yield Problem(position, "default", message, "Add defroute: false.", "warning")


def _default_route_setting(layout: NicLayout) -> str:
    return "default_route_network" if layout.phase == "provisioning" else "default_route_networks"


UNREACHABLE_ROUTE = Rule(
    "unreachable-route",
    "error",
    """A route's next hop lies in none of the node's subnets, or is of another IP version than its
    destination, so the kernel refuses the route. It is a warning where a network has leaves, and a
    role has no route to a leaf that other nodes are on; where the control plane's range is only
    inferred; where the layout leaves out a route that its network is given; and where a route
    names a table that the layout does not make.""",
    """
      $ compose-env check --release wallaby -e site.yaml --map /home/stack=.
      # site.yaml
      parameter_defaults:
        ComputeNetworkConfigTemplate: /home/stack/compute.j2
      # compute.j2
      network_config:
      - type: interface
        name: nic1
        addresses: [{ip_netmask: 192.0.2.10/24}]
    -   routes: [{default: true, next_hop: 198.51.100.1}]
    +   routes: [{default: true, next_hop: 192.0.2.1}]
    """,
)


@checks(UNREACHABLE_ROUTE, supersedes=OUTSIDE_SUBNET)
def unreachable_hops(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in overcloud.nic_layouts.own:
        for route in _routes(layout):
            hop = route.hop.address
            ranges = [_range_of(layout, address) for address in route.device.addresses]
            is_static = ranges and None not in ranges and not is_true(route.device["use_dhcp"])
            if not hop or hop.is_link_local or not is_static or "onlink" in route.options:
                continue
            if not any(within and hop in within for within in ranges):
                message = f"The next hop {hop} lies outside {route.device}'s {listed(ranges)}."
                culprit = layout.blame(route.hop) or route.hop
                yield Problem(culprit.locate(), str(hop), message, "Write that subnet's router.")


@checks(UNREACHABLE_ROUTE)
def hops_of_other_networks(overcloud: Overcloud) -> Iterator[Problem]:
    """What can be told where the control plane's range, or its gateway, is not known."""
    for layout in overcloud.nic_layouts.own:
        control = layout.attachments.get(CONTROL_PLANE)
        if control is None or control.range or overcloud.deployment.is_standalone:
            continue
        on = [each for each in layout.attachments.values() if each.has_port]
        for route in (each for each in _routes(layout) if "onlink" not in each.options):
            addresses, hop = route.device.addresses, route.hop.address
            homes = [each for each in on if any(map(each.is_address, addresses))]
            if len(homes) != 1 or len(addresses) != 1 or is_true(route.device["use_dhcp"]):
                continue
            if homes[0] is control and hop and not addresses[0].range:
                if why := _off_the_control_plane(overcloud, hop):
                    message = f"The next hop {hop} lies {why}, but {route.device} is on ctlplane."
                    culprit = layout.blame(route.hop) or route.hop
                    fix = "Write the control plane's router."
                    yield Problem(culprit.locate(), str(hop), message, fix, "warning")
            elif homes[0] is not control and route.hop.value == control.gateway:
                message = f"{route.device} is on {homes[0].name}, but this next hop is on ctlplane."
                fix = (
                    "Move the route to the control plane's device, or write this network's router."
                )
                yield Problem(route.entry.locate(), homes[0].name, message, fix, "warning")


def _off_the_control_plane(overcloud: Overcloud, hop: Address) -> str | None:
    if subnet := isolated_subnet_holding(overcloud, hop):
        return f"in {subnet}'s {subnet.range}"
    within = stated_control_plane(overcloud)
    return f"outside {within}" if within and hop not in within and not hop.is_link_local else None


@checks(UNREACHABLE_ROUTE)
def unknown_tables(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in (each for each in overcloud.nic_layouts.own if each.is_whole):
        made = [device.name for device in layout.devices if device.type == "route_table"]
        for table in (route.entry.part("table") for route in _routes(layout)):
            is_name = table.value and table.known and table.number is None
            if is_name and table.value not in (*made, "default", "local", "main"):
                message = f"No route_table entry makes the table {bare(str(table.value))}."
                fix = did_you_mean(str(table.value), made, "Add one, or write the table's number.")
                yield Problem(table.locate(), "table", message, fix, "warning")


@checks(UNREACHABLE_ROUTE)
def hops_of_another_family(overcloud: Overcloud) -> Iterator[Problem]:
    for route in (each for layout in overcloud.nic_layouts.own for each in _routes(layout)):
        hop, destination = route.hop.address, route.destination
        is_used = not is_true(route.entry.part("default"))
        if hop and destination and is_used and hop.version != destination.version:
            message = (
                f"The route to {destination} cannot go through the IPv{hop.version} hop {hop}."
            )
            fix = "Write default: true." if route.is_default else "Use one IP version for both."
            yield Problem(route.entry.locate(), str(destination), message, fix)


def _range_of(layout: NicLayout, address: Value) -> Range | None:
    on = (
        each for each in layout.attachments.values() if each.has_port and each.is_address(address)
    )
    return address.range or next((each.range for each in on), None)


@checks(UNREACHABLE_ROUTE)
def unrouted_leaves(overcloud: Overcloud) -> Iterator[Problem]:
    layouts = overcloud.nic_layouts.distinct
    staffed: dict[str, dict[Subnet, None]] = {}
    for attachment in (each for layout in layouts for each in layout.attachments.values()):
        if attachment.subnet and attachment.has_port:
            staffed.setdefault(attachment.lower, {})[attachment.subnet] = None
    for layout in layouts:
        for lower, attachment in layout.attachments.items():
            own = attachment.subnet
            others = [each for each in staffed.get(lower, ()) if own and each.name != own.name]
            if own is None or not others or not attachment.has_port:
                continue
            if not own.gateway.value and not attachment.routes:
                message = (
                    f"{own} has no gateway, so its nodes cannot reach {listed(others, most=3)}."
                )
                yield Problem(
                    own.cidr.locate(), own.name, message, "Give it gateway_ip.", "warning"
                )
                continue
            for device, address in layout.carriers(attachment)[:1] if not layout.stock else ():
                lost = _beyond([each for each in _routes(layout) if each.device is device], others)
                if lost and device["routes"].known:
                    message = (
                        f"{device} on {layout.role.name} has no route to {listed(lost, most=3)}."
                    )
                    fix = "Give it its network's routes."
                    yield Problem(
                        address.locate(value=False), attachment.name, message, fix, "warning"
                    )


def _beyond(routes: list[_Route], subnets: list[Subnet]) -> list[Subnet]:
    """The subnets that none of the routes leads to."""
    if any(route.is_default for route in routes):
        return []
    reached = {route.destination for route in routes}

    def is_reached(target: Range | None) -> bool:
        if target is None:
            return bool(routes)
        return target in reached or any(within and target[0] in within for within in reached)

    return [subnet for subnet in subnets if not is_reached(subnet.range)]


@checks(UNREACHABLE_ROUTE)
def routes_left_out(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in (each for each in overcloud.nic_layouts.own if each.is_applied and each.is_whole):
        if not all(device["routes"].known or device["routes"].items() for device in layout.devices):
            continue
        taken = {route.destination for route in _routes(layout)}
        for attachment in (each for each in layout.attachments.values() if each.has_port):
            wanted = _stated_destinations(overcloud, layout, attachment)
            for device, address in layout.carriers(attachment)[:1]:
                if lost := [each for each in wanted if each not in taken]:
                    message = (
                        f"{attachment.name} is given a route to {listed(lost, most=3)}, "
                        f"but {device} on {layout.role.name} does not take it."
                    )
                    position, fix = address.locate(value=False), "Give it its network's routes."
                    yield Problem(position, attachment.name, message, fix, "warning")


def _stated_destinations(
    overcloud: Overcloud, layout: NicLayout, attachment: Attachment
) -> list[Range]:
    """Those that the user wrote. unrouted_leaves speaks of the network's other leaves."""
    subnet = attachment.subnet
    given = overcloud.parameter(
        f"{attachment.name}InterfaceRoutes" if subnet else "ControlPlaneStaticRoutes"
    )
    if given.stock or layout.file:
        given = subnet.routes if subnet else given._replace(value=None)
    leaves = [each.range for each in subnet.network.subnets if each.range] if subnet else []
    routes = (_destination(each) for each in given.items() if not each.stock)
    return [each for each in routes if each and not any(leaf[0] in each for leaf in leaves)]


@checks(DEFAULT_ROUTE)
def default_routes_of_two_files(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in (each for each in overcloud.nic_layouts.distinct if each.phase == "provisioning"):
        given = layout.role.definition.part("default_route_networks")
        control = layout.attachments.get(CONTROL_PLANE)
        meant = [
            a for a in layout.attachments.values() if a.name in layout.role.default_route_networks
        ]
        if not control or not control.has_default_route or not meant or control in meant:
            continue
        hops = [route.hop.value for route in _routes(layout) if route.is_default]
        is_taken = layout.stock.carries_networks if layout.stock else hops == [control.gateway]
        if is_taken and not given.stock and not _states_default_route(overcloud, layout):
            message = (
                f"The roles data routes {layout.role.name} through {meant[0].name}, "
                f"but provisioning goes by this file, and takes {CONTROL_PLANE}."
            )
            fix = f"Add default_route_network: [{meant[0].lower}] to network_config."
            yield Problem(layout.named_by.locate(value=False), "default", message, fix, "warning")


def _states_default_route(overcloud: Overcloud, layout: NicLayout) -> bool:
    nodes = overcloud.deployment.provisioning.nodes
    own = (node for node in nodes if node.hostname == layout.node.hostname)
    return any("default_route_network" in node.network_config for node in own)
