"""Differences in the NIC layouts that nodes get, as os-net-config will read them."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any

from composer.analysis.diff.change import Change, stated
from composer.analysis.diff.sides import Side, Sides
from composer.base.document import leaves
from composer.base.nested import distinct, same
from composer.base.record import Record
from composer.deployment.files import Location
from composer.deployment.usage import file_name
from composer.overcloud.nics.layout import LEFT_TO_ANSIBLE, NicLayout
from composer.overcloud.nodes import Node

# What os-net-config takes for a key that is left out.
_USUAL = {"addresses": [], "primary": False, "routes": [], "use_dhcp": False, "use_dhcpv6": False}


class NodeLayouts(Record):
    """What one node is given on each side, in order."""

    node: Node
    old: list[NicLayout]
    new: list[NicLayout]


class LayoutComparison:
    def __init__(self, sides: Sides) -> None:
        self._sides = sides
        self._alike: dict[tuple[str, str, str], bool] = {}

    @functools.cached_property
    def by_role(self) -> Mapping[str, list[NodeLayouts]]:
        """Of one node of each kind that both sides have."""
        old, new = (side.overcloud for side in self._sides)
        before = {(node.role.name, node.number): node for node in old.nodes}
        samples = {
            (layout.role.name, layout.node.number)
            for overcloud in (old, new)
            for layout in overcloud.nic_layouts.distinct
        }
        found: dict[str, list[NodeLayouts]] = {}
        for node in new.nodes:
            key = node.role.name, node.number
            if key in before and (key in samples or key[0] not in found):
                layouts = old.nic_layouts.of(before[key]), new.nic_layouts.of(node)
                found.setdefault(key[0], []).append(NodeLayouts(node, *layouts))
        return found

    def changes(self, role: str) -> list[Change]:
        return distinct(c for each in self.by_role.get(role, ()) for c in self.of_node(each))

    def of_node(self, layouts: NodeLayouts) -> Iterator[Change]:
        """Between the layouts that it ends up with. One that was not read shows by its file."""
        if not (layouts.old and layouts.new):
            return
        old, new, role = layouts.old[-1], layouts.new[-1], layouts.node.role.name
        if not (old.is_whole and new.is_whole):
            return
        was, now = _devices(old), _devices(new)
        changes = list(self._sides.between("layout", role, (), was, now))
        if not changes and not same(entries_of(old), entries_of(new)):
            changes = [Change("layout", role, ("order of devices",), list(was), list(now))]
        yield from changes

    def render_alike(self, role: str, old_file: str, new_file: str) -> bool:
        """Whether the role's nodes get these two files, and the very same devices from both."""
        key = role, old_file, new_file
        if key not in self._alike:
            pairs = [
                (old, new)
                for each in self.by_role.get(role, ())
                for old, new in zip(each.old, each.new)
                if (_file_of(old), _file_of(new)) == (old_file, new_file)
            ]
            self._alike[key] = bool(pairs) and all(_is_alike(*pair) for pair in pairs)
        return self._alike[key]

    def are_alike_in_heat(self, role: str) -> bool:
        """As `render_alike`, for two Heat templates. These may do more than lay out NICs."""
        was, now = (_heat_template(side, role) for side in self._sides)
        if was is None or now is None:
            return False
        old, new = (s.fingerprints.around_layout(at) for s, at in zip(self._sides, (was, now)))
        is_wrapped_alike = old is not None and old == new
        return is_wrapped_alike and self.render_alike(role, file_name(was), file_name(now))


def entries_of(layout: NicLayout) -> Any:
    return _plain(layout.shown)


def _plain(entries: Any) -> Any:
    if not isinstance(entries, list):
        return entries
    return [
        stated({**entry, "members": _plain(entry.get("members"))}, _USUAL)
        if isinstance(entry, dict)
        else entry
        for entry in entries
    ]


def _devices(layout: NicLayout) -> dict[str, Any]:
    devices: dict[str, Any] = {}
    for device in layout.devices:
        members = {"members": None, "member_names": [x.name for x in device.members] or None}
        entry = stated({**device.entry.value, "name": None, **members}, _USUAL)
        name = device.name if device.name not in devices else f"{device.name} ({len(devices)})"
        devices[name] = entry
    return devices


def _is_alike(old: NicLayout, new: NicLayout) -> bool:
    is_known = all(each.is_whole and not each.content.obstacle for each in (old, new))
    is_known = is_known and all(leaf != LEFT_TO_ANSIBLE for _, leaf in leaves(old.shown))
    return is_known and old.phase == new.phase and same(entries_of(old), entries_of(new))


def _file_of(layout: NicLayout) -> str:
    return file_name(Location(layout.file, False)) if layout.file else layout.name


def _heat_template(side: Side, role: str) -> Location | None:
    return side.deployment.registry.resolve(side.roles[role].heat_layout_type).location
