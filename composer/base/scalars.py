"""Numbers and switches, which files write as text as often as not."""

import re
from typing import Any

# As oslo.utils reads them, and so Heat and os-net-config.
TRUE_WORDS = ("1", "t", "true", "on", "y", "yes")
FALSE_WORDS = ("0", "f", "false", "off", "n", "no")

_DIGITS = re.compile(r"[0-9]{1,9}")


def whole_number(value: object) -> int | None:
    """Of plain digits, as a number or as text. No count, size or VLAN has more than nine."""
    return int(text) if _DIGITS.fullmatch(text := str(value)) else None


def as_integer(value: Any) -> Any:
    """For what a JSON Schema has passed as an integer, which 9000.0 is too."""
    return int(value) if isinstance(value, float) else value
