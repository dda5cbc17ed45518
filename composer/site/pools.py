"""Allocation pools and routes that follow from a network's ranges."""

import ipaddress
from collections.abc import Iterable, Iterator, Sequence

from composer.base.addresses import Address, Range
from composer.site.records import SiteRoute

# As in the stock networks: .4 to .250 of a /24, which leaves room for routers at both ends.
_KEPT_FIRST, _KEPT_LAST, _SMALL_RANGE = 4, 5, 32
# Neutron's default for max_subnet_host_routes.
_MOST_ROUTES = 20


def gaps(whole: range, taken: Iterable[range]) -> Iterator[range]:
    """The runs of `whole` that none of `taken` covers, lowest first."""
    free = whole.start
    for span in [*sorted(taken, key=lambda span: span.start), range(whole.stop, whole.stop)]:
        if gap := range(free, min(span.start, whole.stop)):
            yield gap
        free = max(free, span.stop)


def default_pool(cidr: Range) -> tuple[Address, Address]:
    if cidr.num_addresses <= _SMALL_RANGE:
        return cidr[1], cidr[-2]
    return cidr[_KEPT_FIRST], cidr[-1 - _KEPT_LAST]


def pools_without(
    pools: Iterable[tuple[Address, Address]], fixed: Sequence[Address]
) -> tuple[tuple[str, str], ...]:
    """Neutron could else hand a fixed address to a port that it creates earlier."""
    left = []
    for first, last in pools:
        taken = (range(int(each), int(each) + 1) for each in fixed if each.version == first.version)
        for gap in gaps(range(int(first), int(last) + 1), taken):
            left.append((str(type(first)(gap.start)), str(type(first)(gap.stop - 1))))
    return tuple(left)


def routes_to(others: Sequence[Range], gateway: str) -> tuple[SiteRoute, ...]:
    """Neighbouring ranges are joined where there would be more routes than Neutron takes."""
    if len(others) > _MOST_ROUTES:
        others = list(ipaddress.collapse_addresses(others))  # type: ignore[type-var]
    return tuple(SiteRoute(str(cidr), gateway) for cidr in others)
