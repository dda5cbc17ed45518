"""Plain values in the place of unknowns, which would survive neither Jinja nor YAML."""

import re
from typing import Any

from composer.base.nested import map_leaves
from composer.base.unknown import CLOSE, OPEN
from composer.overcloud.nics.attachments import CONTROL_PLANE_MTU

# Layouts take the largest of their MTUs. This one wins unless a network's own is above the usual.
_MTU = 1501
_UNKNOWN = re.compile(f"{OPEN}[^{CLOSE}]*{CLOSE}")
# Addresses that are reserved, so that no site has them.
_STAND_IN = re.compile(r"247\.247\.(?:\d{3})\.(?:\d{3})")


class StandIns:
    def __init__(self) -> None:
        self._by_unknown: dict[str, str] = {}
        self._unknowns: dict[str, str] = {}
        self._hid_mtu = False

    def hide(self, value: Any) -> Any:
        return map_leaves(self._hidden, value)

    def _hidden(self, value: Any) -> Any:
        if value == CONTROL_PLANE_MTU:
            self._hid_mtu = True
            return _MTU
        has_unknown = isinstance(value, str) and OPEN in value
        return _UNKNOWN.sub(self._stand_in, value) if has_unknown else value

    def reveal(self, value: Any) -> Any:
        return map_leaves(self._revealed, value)

    def _revealed(self, value: Any) -> Any:
        if isinstance(value, str):
            return _STAND_IN.sub(lambda found: self._unknowns.get(found[0], found[0]), value)
        return CONTROL_PLANE_MTU if self._hid_mtu and value == _MTU else value

    def _stand_in(self, found: re.Match[str]) -> str:
        if found[0] not in self._by_unknown:
            high, low = divmod(len(self._by_unknown), 150)
            self._by_unknown[found[0]] = text = f"247.247.{100 + high}.{100 + low}"
            self._unknowns[text] = found[0]
        return self._by_unknown[found[0]]
