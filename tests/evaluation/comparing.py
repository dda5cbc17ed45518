"""Compares values with Heat's. An unknown stands for any text, and an undecided value for any."""

import re

from composer.base.unknown import CLOSE, OPEN, Undecided

_UNKNOWN = f"{OPEN}[^{CLOSE}]*{CLOSE}"


def differences(ours, heats, path=()):
    """(path, ours, Heat's) for each value that differs."""
    if isinstance(ours, dict) and isinstance(heats, dict):
        ours = {_key_among(heats, key): value for key, value in ours.items()}
        for key in [*ours, *(key for key in heats if key not in ours)]:
            both = (ours.get(key, "(absent)"), heats.get(key, "(absent)"))
            yield from differences(*both, (*path, key))
    elif isinstance(ours, list) and isinstance(heats, list) and len(ours) == len(heats):
        for index, both in enumerate(zip(ours, heats)):
            yield from differences(*both, (*path, index))
    elif not _matches(ours, heats):
        yield path, ours, heats


def _key_among(heats, key):
    return next((other for other in heats if _matches(key, other)), key) if OPEN in key else key


def _matches(ours, heats):
    if isinstance(ours, Undecided):
        return True
    if isinstance(ours, str) and isinstance(heats, str) and OPEN in ours:
        pattern = ".+".join(map(re.escape, re.split(_UNKNOWN, ours)))
        return re.fullmatch(pattern, heats, re.DOTALL) is not None
    return ours == heats and isinstance(ours, bool) == isinstance(heats, bool)
