"""Ansible's own Jinja filters and tests, as far as NIC layouts use them."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NoReturn

import yaml

from composer.base.nested import distinct


class UndecidedError(Exception):
    """The template needs something that only Ansible on the undercloud can give."""


# Ansible has these too. Their results are left to it.
_OTHER_FILTERS = """
    b64decode b64encode basename checksum comment dirname extract from_yaml_all hash human_readable
    human_to_bytes hwaddr ipaddr ipmath ipsubnet ipv4 ipv6 ipwrap json_query log macaddr md5
    network_in_network next_nth_usable nthhost password_hash permutations pow previous_nth_usable
    product quote random regex_escape regex_findall regex_replace regex_search rekey_on_member root
    sha1 shuffle slaac splitext strftime subelements symmetric_difference to_datetime to_uuid
    type_debug urlsplit zip zip_longest
"""
_OTHER_TESTS = "all any contains match regex search subset superset truthy falsy version"


def _flatten(items: Any, levels: int | None = None) -> Iterator[Any]:
    for item in items:
        if isinstance(item, (list, tuple)) and levels != 0:
            yield from _flatten(item, None if levels is None else levels - 1)
        elif item not in (None, "None", "null"):
            yield item


def _left_to_ansible(name: str) -> Callable[..., NoReturn]:
    def stop(*_: Any, **__: Any) -> NoReturn:
        raise UndecidedError(name)

    return stop


def _combine(*maps: Any, **options: Any) -> Any:
    if options:
        raise UndecidedError("combine with options")
    return {key: value for each in _flatten(maps) for key, value in each.items()}


def _as_json(value: Any, **_: Any) -> str:
    # A variable that is undefined fails when it is made text.
    return json.dumps(value, default=str)


def _as_yaml(value: Any, *, flow: bool | None, **_: Any) -> str:
    return yaml.safe_dump(json.loads(_as_json(value)), default_flow_style=flow)


FILTERS: Mapping[str, Callable[..., Any]] = {
    **{name: _left_to_ansible(name) for name in _OTHER_FILTERS.split()},
    "bool": lambda value: str(value).lower() in ("yes", "on", "1", "true"),
    "combine": _combine,
    "dict2items": lambda pairs: [{"key": key, "value": value} for key, value in pairs.items()],
    "difference": lambda one, other: distinct(item for item in one if item not in other),
    "flatten": lambda items, levels=None: list(_flatten(items, levels)),
    "from_json": json.loads,
    "from_yaml": _left_to_ansible("from_yaml"),
    "intersect": lambda one, other: distinct(item for item in one if item in other),
    "items2dict": lambda items: {item["key"]: item["value"] for item in items},
    "mandatory": lambda value, *_: value,
    "split": lambda text, *arguments: text.split(*arguments),
    "ternary": lambda test, yes, no: yes if test else no,
    "to_json": _as_json,
    "to_nice_json": _as_json,
    "to_nice_yaml": lambda value, **options: _as_yaml(value, flow=False, **options),
    "to_yaml": lambda value, **options: _as_yaml(value, flow=None, **options),
    "union": lambda one, other: distinct([*one, *other]),
    "unique": distinct,
}
TESTS: Mapping[str, Callable[..., Any]] = {n: _left_to_ansible(n) for n in _OTHER_TESTS.split()}
