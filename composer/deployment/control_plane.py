"""The control plane, as undercloud.conf describes it."""

import re
from collections.abc import Mapping
lazy import configparser

from composer.base.addresses import Address, Range, parse_address, parse_range
from composer.base.errors import refuse_errors
from composer.base.files import ReadingRule, read_file
from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.templates.names import CONTROL_SUBNET

INVALID_UNDERCLOUD_CONF = ReadingRule(
    "invalid-undercloud-conf",
    "error",
    """The file given with `--undercloud-conf` is not an INI file, or an option that describes the
    control plane is not of the form that the undercloud takes. The control plane then counts as
    unknown.""",
    """
      $ compose-env check --release train --undercloud-conf undercloud.conf
      # undercloud.conf
      [ctlplane-subnet]
    - cidr = 192.168.24.0/42
    + cidr = 192.168.24.0/24
    """,
)

_DEFAULT = "DEFAULT"
_DEFAULTS = {
    "local_ip": "192.168.24.1/24",
    "local_mtu": "1500",
    "local_subnet": CONTROL_SUBNET,
    "overcloud_domain_name": "localdomain",
    "subnets": CONTROL_SUBNET,
    "undercloud_admin_host": "192.168.24.3",
    "undercloud_public_host": "192.168.24.2",
}
_LOCAL_SUBNET_DEFAULTS = {
    "cidr": "192.168.24.0/24",
    "dhcp_start": "192.168.24.5",
    "dhcp_end": "192.168.24.24",
    "gateway": "192.168.24.1",
    "inspection_iprange": "192.168.24.100,192.168.24.120",
}
# The older names that still count under [DEFAULT].
_FORMER_NAMES = {
    "cidr": "network_cidr",
    "dhcp_start": "dhcp_start",
    "dhcp_end": "dhcp_end",
    "gateway": "network_gateway",
    "inspection_iprange": "inspection_iprange",
    "undercloud_admin_host": "undercloud_admin_vip",
    "undercloud_public_host": "undercloud_public_vip",
}

# The first and the last address.
type Span = tuple[Address, Address]


class ControlPlaneSubnet(Record):
    name: str
    cidr: Range
    gateway: Address | None
    # Where pooled addresses come from. Without dhcp_start and dhcp_end it is the whole range.
    dhcp_ranges: tuple[Span, ...]
    inspection_range: Span | None
    excluded: tuple[Span, ...]
    # Maps with a destination and a nexthop.
    routes: tuple[Mapping[str, str], ...]
    nameservers: tuple[str, ...]
    # By option, for those that are written; "" is the section.
    positions: Mapping[str, Position]

    def locate(self, option: str = "") -> Position:
        return self.positions.get(option) or self.positions[""]


class UndercloudAddress(Record):
    option: str
    address: Address
    position: Position


class ControlPlane(Record):
    file: str
    subnets: Mapping[str, ControlPlaneSubnet]
    own_addresses: tuple[UndercloudAddress, ...]
    mtu: int
    domain: str


def read_control_plane(path: str, named_at: Position) -> ControlPlane:
    """Raises InputError."""
    text = read_file(path, named_at).decode("utf-8-sig", errors="replace")
    if "\0" in text:
        message = "The file is not UTF-8 text. It may be saved as UTF-16."
        raise INVALID_UNDERCLOUD_CONF.refusal(Position(path), "", message, "Save it as UTF-8.")
    return _ConfReader(path, text).control_plane()


class _Option(Record):
    name: str
    text: str
    position: Position
    written: bool

    def items(self) -> list[str]:
        return [item.strip() for item in self.text.split(",") if item.strip()]


class _ConfReader:
    def __init__(self, path: str, text: str) -> None:
        self._path = path
        self._faults: list[Finding] = []
        lines = text.splitlines()
        # As in oslo.config, other sections inherit nothing from [DEFAULT], and the last value wins.
        self._parser = configparser.ConfigParser(
            default_section="", interpolation=None, strict=False
        )
        try:
            self._parser.read_file(lines)
        except configparser.ParsingError as error:
            line = getattr(error, "lineno", None) or error.errors[0][0]
            message = "This line is no heading, and no option under a heading."
            fix = "Write [section] or name = value, or start a comment with #."
            raise INVALID_UNDERCLOUD_CONF.refusal(Position(path, line), "", message, fix) from None
        self._positions = _positions(path, lines)
        if not self._parser.sections():
            message, fix = "The file has no sections.", "Name the undercloud's undercloud.conf."
            raise INVALID_UNDERCLOUD_CONF.refusal(Position(path), "", message, fix)

    def control_plane(self) -> ControlPlane:
        local = self._option(_DEFAULT, "local_subnet").text
        names = self._option(_DEFAULT, "subnets").items()
        subnets = [self._subnet(name, name == local) for name in names]
        mtu = self._option(_DEFAULT, "local_mtu")
        if not re.fullmatch(r"[0-9]{1,6}", mtu.text):
            self._refuse(mtu, "a whole number", "1500")
        own = []
        for name in ("local_ip", "undercloud_public_host", "undercloud_admin_host"):
            option = self._option(_DEFAULT, name)
            # The two hosts may be names.
            if address := parse_address(option.text.partition("/")[0]):
                own.append(UndercloudAddress(name, address, option.position))
            if name == "local_ip" and parse_range(option.text, strict=False) is None:
                self._refuse(option, "an address with its prefix length", _DEFAULTS[name])
        refuse_errors(self._faults)
        domain = self._option(_DEFAULT, "overcloud_domain_name").text
        by_name = {subnet.name: subnet for subnet in subnets if subnet}
        return ControlPlane(self._path, by_name, tuple(own), int(mtu.text), domain)

    def _subnet(self, name: str, local: bool) -> ControlPlaneSubnet | None:
        keys = (*_LOCAL_SUBNET_DEFAULTS, "dhcp_exclude", "host_routes", "dns_nameservers")
        options = {key: self._option(name, key, local=local) for key in keys}
        cidr = parse_range(options["cidr"].text, strict=False)
        if cidr is None and not options["cidr"].written:
            message = f"subnets names {name}, but no section gives its cidr."
            fix = f"Add a section [{name}] with a cidr."
            position = options["cidr"].position
            self._faults.append(INVALID_UNDERCLOUD_CONF.finding(position, name, message, fix))
            return None
        if cidr is None:
            self._refuse(options["cidr"]._replace(name=f"cidr of {name}"), "a range", "10.0.0.0/24")
            return None
        starts, ends = (self._addresses(options[key]) for key in ("dhcp_start", "dhcp_end"))
        by_default = not options["dhcp_start"].written and not options["dhcp_end"].written
        if by_default and str(cidr) != _LOCAL_SUBNET_DEFAULTS["cidr"]:
            starts = ends = []
        inspection = self._addresses(options["inspection_iprange"])
        if len(inspection) not in (0, 2):
            example = _LOCAL_SUBNET_DEFAULTS["inspection_iprange"]
            self._refuse(options["inspection_iprange"], "two addresses", example)
        exclude = options["dhcp_exclude"]
        excluded = (
            self._addresses(exclude._replace(text=item.replace("-", ",")))
            for item in exclude.items()
        )
        nameservers = options["dns_nameservers"].items()
        return ControlPlaneSubnet(
            name,
            cidr,
            next(iter(self._addresses(options["gateway"])), None),
            tuple(zip(starts or [cidr[0]], ends or [cidr[-1]])),
            (inspection[0], inspection[-1]) if inspection else None,
            tuple((span[0], span[-1]) for span in excluded if span),
            tuple(
                dict(re.findall(r"(destination|nexthop)\s*:\s*([^\s,]+)", route))
                for route in re.findall(r"\{([^{}]*)\}", options["host_routes"].text)
            ),
            tuple(nameservers or self._option(_DEFAULT, "undercloud_nameservers").items()),
            {"": self._section_position(name)}
            | {key: option.position for key, option in options.items() if option.written},
        )

    def _option(self, section: str, name: str, *, local: bool = True) -> _Option:
        former = [(_DEFAULT, _FORMER_NAMES[name])] if local and name in _FORMER_NAMES else []
        for place in ((section, name), *former):
            if self._parser.has_option(*place):
                text = re.sub(r"""^(["'])(.*)\1$""", r"\2", self._parser.get(*place))
                position = self._positions.get(place) or self._section_position(section)
                return _Option(name, text, position, True)
        default = (_DEFAULTS | _LOCAL_SUBNET_DEFAULTS).get(name, "") if local else ""
        return _Option(name, default, self._section_position(section), False)

    def _section_position(self, section: str) -> Position:
        listed = self._positions.get((_DEFAULT, "subnets"), Position(self._path))
        return self._positions.get((section, ""), listed)

    def _addresses(self, option: _Option) -> list[Address]:
        addresses = [parse_address(item) for item in option.items()]
        if None in addresses:
            self._refuse(option, "made of addresses", "192.168.24.5")
            return []
        return list(filter(None, addresses))

    def _refuse(self, option: _Option, wanted: str, example: str) -> None:
        fix = f"Write it like {example}."
        if "#" in option.text:
            fix = "Move the comment to a line of its own."
        message = f"{option.name} must be {wanted}."
        finding = INVALID_UNDERCLOUD_CONF.finding(option.position, option.name, message, fix)
        self._faults.append(finding)


def _positions(path: str, lines: list[str]) -> dict[tuple[str, str], Position]:
    """Of each value, by section and option. configparser keeps none."""
    positions, section = {}, ""
    for number, line in enumerate(lines, 1):
        if heading := configparser.ConfigParser.SECTCRE.match(line.strip()):
            section = heading["header"]
            positions[section, ""] = Position(path, number)
        elif option := re.match(r"\s*(\w+)\s*[=:]\s*", line):
            positions[section, option[1].lower()] = Position(path, number, option.end() + 1)
    return positions
