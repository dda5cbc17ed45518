"""Host names, addresses and ranges as a spec writes them."""

import functools
import ipaddress
import re

# The prefix length of a subnet whose size nothing states, by IP version.
USUAL_PREFIX = {4: 24, 6: 64}

type Address = ipaddress.IPv4Address | ipaddress.IPv6Address
type Range = ipaddress.IPv4Network | ipaddress.IPv6Network

_LABEL = r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?"
_REMEMBERED = 4096


def is_dns_name(text: str) -> bool:
    """A lower-case DNS name that cannot be taken for a number or an address."""
    shaped = len(text) <= 253 and re.fullmatch(rf"{_LABEL}(\.{_LABEL})*", text)
    return bool(shaped) and not text.rpartition(".")[2].isdigit()


# Each node of a subnet has the same routes, and each rule asks for them again.
@functools.lru_cache(_REMEMBERED)
def parse_address(text: str) -> Address | None:
    # ipaddress takes any text after % as an IPv6 zone, which no consumer of ours does.
    try:
        return None if "%" in text else ipaddress.ip_address(text)
    except ValueError:
        return None


def host_address(text: str) -> Address | None:
    """The address, if one host can have it."""
    address = parse_address(text)
    unfit = address is None or address.is_unspecified or address.is_multicast
    return None if unfit or text == "255.255.255.255" else address


@functools.lru_cache(_REMEMBERED)
def parse_range(text: str, *, strict: bool = True) -> Range | None:
    try:
        return None if "%" in text else ipaddress.ip_network(text, strict=strict)
    except ValueError:
        return None


def is_host_of(address: Address, cidr: Range) -> bool:
    ends = (cidr[0], cidr[-1]) if cidr.version == 4 else (cidr[0],)
    return address in cidr and address not in ends


def range_fix(text: str, otherwise: str) -> str:
    """The fix for a text that `parse_range` refused."""
    meant = parse_range(text, strict=False)
    return f"Write the range's first address: {meant}." if meant else otherwise


def with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
