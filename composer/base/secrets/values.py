"""Masks what may be a secret inside maps and lists."""

import contextlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from composer.base.secrets import MASK, Declaration
from composer.base.secrets.names import Trust, maps_to_names, trust_in
from composer.base.secrets.texts import is_harmless, is_harmless_key
from composer.base.unknown import OPEN

# A shorter one would be found in most texts by chance.
_SHORTEST_KNOWN = 4


class Screen:
    """See `composer.base.secrets.screen`. A value without a secret is given back itself."""

    def __init__(self, known: Iterable[Any] = (), *, show: bool = False) -> None:
        self._show = show
        texts = {text for value in known for text in _texts(value) if OPEN not in text}
        escaped = [re.escape(text) for text in sorted(texts) if len(text) >= _SHORTEST_KNOWN]
        self._known = re.compile("|".join(escaped)) if escaped else None
        self._trusts: dict[str, Trust] = {}
        self._keys: dict[str, bool] = {}
        self._verdicts: dict[tuple[str, Trust, str], bool] = {}

    def masked(
        self,
        name: object,
        value: Any,
        *,
        hidden: bool = False,
        declared: Sequence[Declaration] = (),
    ) -> Any:
        """`declared` are the templates' declarations, if `name` is a parameter."""
        if self._show or value in (None, "", [], {}):
            return value
        name = str(name)
        if hidden or any(each.hidden for each in declared):
            is_reference = isinstance(value, str) and value[0] == OPEN
            return value if is_reference and is_harmless(value, Trust.NONE) else MASK
        if declared and all(_leaves_no_room(each, value) for each in declared):
            return value
        trust = self._trust_in(name)
        if declared and trust is Trust.VOCABULARY and not _sounds_secret(name):
            # Its author would have hidden a secret.
            trust = Trust.NAMES
        return self._value(name, trust, value)

    def holds_secret(
        self, name: object, value: Any, *, declared: Sequence[Declaration] = ()
    ) -> bool:
        return self.masked(name, value, declared=declared) is not value

    def masked_entries(self, entries: Mapping[Any, Any]) -> dict[Any, Any]:
        """For a large map, such as a node's hiera: a key that may be a secret hides only itself."""
        safe: dict[Any, Any] = {}
        for key, value in entries.items():
            if self._show or self.is_plain_key(key, value):
                safe[key] = self.masked(key, value)
            else:
                safe[f"<hidden {len(safe) + 1}>"] = MASK
        return safe

    def is_plain_key(self, key: object, value: Any = "") -> bool:
        if not isinstance(key, str):
            return True
        if key not in self._keys:
            self._keys[key] = is_harmless_key(key) and not self._is_known(key)
        # A key without a value may be the rest of a value that a comma cut.
        stray = value is None and "::" not in key and not self._is_harmless(key, Trust.NAMES, "")
        return self._keys[key] and not stray

    def _trust_in(self, name: str) -> Trust:
        if name not in self._trusts:
            self._trusts[name] = trust_in(name)
        return self._trusts[name]

    def _value(self, name: str, trust: Trust, value: Any) -> Any:
        if isinstance(value, str):
            return value if self._is_harmless(value, trust, name) else MASK
        if value is None or isinstance(value, bool) or value in ([], {}):
            return value
        if not isinstance(value, (dict, list, tuple)):
            return MASK if trust is Trust.NONE or self._is_known(str(value)) else value
        if isinstance(value, dict):
            safe: Any = self._map(name, trust, value)
            if safe is MASK or (trust is Trust.NONE and not _is_switches(value)):
                return MASK
            return value if all(safe[key] is value[key] for key in value) else safe
        safe = [self._item(name, trust, *pair) for pair in zip([None, *value], value)]
        if all(new is old for new, old in zip(safe, value)):
            return value
        return MASK if trust is Trust.NONE else safe

    def _item(self, name: str, trust: Trust, before: Any, item: Any) -> Any:
        # A command may be a list of its words.
        follows_flag = isinstance(before, str) and before[:1] == "-" and type(item) in (str, int)
        if follows_flag and not self._is_harmless(f"{before} {item}", Trust.PROSE, ""):
            return MASK
        return self._value(name, trust, item)

    def _map(self, name: str, trust: Trust, entries: dict[Any, Any]) -> Any:
        if not all(self.is_plain_key(key, item) for key, item in entries.items()):
            return MASK
        # An entry may give its name as a value: {name: DB_PASSWORD, value: x}, or a policy.
        label = entries.get("name", entries.get("key")) if "value" in entries else None
        least = Trust.NAMES if maps_to_names(name) else Trust.FORMS
        safe = {}
        for key, item in entries.items():
            own = str(key) or "?"
            if key == "value":
                own = label if isinstance(label, str) and label else name or own
            elif key == "key" and item is label:
                own = "name"
            trust = self._trust_in(own)
            safe[key] = self._value(own, trust and max(trust, least), item)
        return safe

    def _is_harmless(self, text: str, trust: Trust, name: str) -> bool:
        case = text, trust, name
        if case not in self._verdicts:
            self._verdicts[case] = not self._is_known(text) and self._judge(text, trust, name)
        return self._verdicts[case]

    def _judge(self, text: str, trust: Trust, name: str) -> bool:
        if text.lstrip()[:1] in ("{", "["):
            with contextlib.suppress(ValueError, RecursionError):
                inside = json.loads(text, object_pairs_hook=_without_repeats)
                return self._value(name, trust, inside) is inside
        return is_harmless(text, trust, name)

    def _is_known(self, text: str) -> bool:
        return bool(self._known and self._known.search(text))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A value that a later one replaces is still in the text."""
    entries = dict(pairs)
    if len(entries) < len(pairs):
        raise ValueError
    return entries


def _sounds_secret(name: str) -> bool:
    return trust_in(name + "Name") is not Trust.NAMES


def _is_switches(entries: dict[Any, Any]) -> bool:
    return all(isinstance(item, bool) for item in entries.values())


def _leaves_no_room(parameter: Declaration, value: Any) -> bool:
    """TokenExpiration is a number, and KeystoneTokenProvider is one of a few words."""
    if parameter.type == "number":
        return bool(re.fullmatch(r"-?[\d.]+", str(value)))
    choices = (
        choice for each in parameter.constraints for choice in each.get("allowed_values", ())
    )
    return not isinstance(value, (dict, list)) and str(value) in map(str, choices)


def _texts(value: Any) -> Iterable[str]:
    if isinstance(value, (dict, list)):
        items = value.values() if isinstance(value, dict) else value
        return (text for item in items for text in _texts(item))
    return () if value is None or isinstance(value, bool) else (str(value).strip(),)
