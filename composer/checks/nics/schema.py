"""A layout against os-net-config's own schema, device by device, for exact places."""

import functools
import importlib.util
import json
import os
import re
from collections.abc import Iterator
from typing import Any

import yaml
lazy import jsonschema_rs

from composer.base.addresses import parse_address, parse_range
from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.schema import kind_of
from composer.base.wording import did_you_mean, listed, nearest
from composer.checks.blame import bare
from composer.checks.rule import Problem, checks
from composer.overcloud.nics.layout import Device, NicLayout, devices_in, is_true
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value

NIC_SCHEMA = Rule(
    "nic-schema",
    "error",
    """A device does not fit os-net-config's schema: its type or a key is misspelt, a key that it
    needs is missing, a value is of the wrong form, or a Heat function was left as text. A deploy
    only logs the schema's complaints, and then fails on the device or leaves the setting out. An
    unknown key that resembles no known one is a warning.""",
    """
      $ compose-env check --release wallaby -e site.yaml --map /home/stack=.
      # site.yaml
      parameter_defaults:
        ComputeNetworkConfigTemplate: /home/stack/compute.j2
      # compute.j2
      network_config:
    - - type: interfase
    + - type: interface
        name: nic1
        use_dhcp: true
    """,
)

_HEAT_FUNCTIONS = ("get_param", "get_attr", "get_input", "list_join", "list_concat", "str_replace")
# os-net-config reads these on any device, whatever its schema says.
_ON_ANY_DEVICE = ("primary",)
# Rules of their own know these better.
_JUDGED_ELSEWHERE = ("type", "members", "ovs_options", "bonding_options", "domain")
_ROUTE_KEYS = (
    "ip_netmask",
    "destination",
    "next_hop",
    "nexthop",
    "default",
    "route_options",
    "table",
)
_LISTS = {"addresses": ("ip_netmask",), "routes": _ROUTE_KEYS, "rules": ("rule", "comment")}


@functools.cache
def _definitions() -> Any:
    # Importing the package would load the code that reads this machine's NICs.
    package = importlib.util.find_spec("os_net_config")
    folder = os.path.dirname(package.origin) if package and package.origin else ""
    with open(os.path.join(folder, "schema.yaml"), "rb") as stream:
        return yaml.load(stream, yaml.CSafeLoader)["definitions"]


@functools.cache
def _validator(schema: str) -> Any:
    plain = {name: each for name, each in _definitions().items() if not _is_device(each)}
    # JSON Schema's patterns have no flags, so a value is tried in lower case too.
    whole = json.dumps({"definitions": plain, "allOf": [json.loads(schema)]}).replace("(?i)", "")
    return jsonschema_rs.Draft7Validator(json.loads(whole))


def _is_device(definition: Any) -> bool:
    return "type" in definition.get("properties", ())


def _types() -> list[str]:
    return [name for name, definition in _definitions().items() if _is_device(definition)]


@checks(NIC_SCHEMA)
def schema_faults(overcloud: Overcloud) -> Iterator[Problem]:
    for layout in overcloud.nic_layouts.own:
        if entries := layout.content.entries:
            yield from _list_of_maps(entries, "network_config")
        for device in layout.devices:
            yield from _device_faults(layout, device)
        # A type is wrong however the faults before it are mended.
        mended = layout.content.with_mended()[-1]
        if mended is not layout.content and mended.entries:
            for device in (each for top in devices_in(mended.entries) for each in top.walk()):
                if device["type"].value and device["type"].known and device.type not in _types():
                    yield from _device_faults(layout, device)


def _problem(value: Value, message: str, fix: str, severity: Severity | None = None) -> Problem:
    key = next((step for step in reversed(value.inside) if isinstance(step, str)), value.name)
    return Problem(value.locate(value=False), key, message, fix, severity)


def _list_of_maps(entries: Value, name: str) -> Iterator[Problem]:
    if entries.value and entries.known and not isinstance(entries.value, list):
        message = f"{name} must be a list, but is {kind_of(entries.value)}."
        yield _left_function(entries) or _problem(entries, message, "Start each entry with a dash.")
    for item in entries.items():
        if not isinstance(item.value, dict) and item.known:
            message = f"An entry of {name} must be a map, but is {kind_of(item.value)}."
            yield _problem(item, message, "Write its keys under one dash, or remove it.")


def _left_function(value: Value) -> Problem | None:
    text = json.dumps(value.value, default=str)
    function = next((name for name in _HEAT_FUNCTIONS if name in text), None)
    if function is None:
        return None
    if joined := re.search(rf"\b{function}:(\w+)", text):
        message = f"Without a space after its colon, {joined[0]} is a text and no call."
        return _problem(value, message, f"Write {function}: {joined[1]}.")
    message = f"{function} is not evaluated here, and reaches os-net-config as it is written."
    return _problem(value, message, "Write a Jinja variable, or in a Heat template a whole call.")


def _device_faults(layout: NicLayout, device: Device) -> Iterator[Problem]:
    if device.type not in _types():
        kind = device["type"]
        if kind.value is None:
            yield _problem(device.entry, "This device has no type.", "Add it, or remove the dash.")
        else:
            fix = did_you_mean(device.type, _types(), "Write one such as interface or vlan.")
            yield _problem(kind, f"os-net-config has no device type {bare(device.type)}.", fix)
        return
    definition = _definitions()[device.type]
    properties = definition["properties"]
    unknown = list(
        _unknown_keys(
            device.entry,
            [*properties, *_ON_ANY_DEVICE],
            f"{'An' if device.type[0] in 'aeiou' else 'A'} {device.type}",
        )
    )
    yield from unknown
    for key in definition["required"]:
        is_lacking = device[key].value in (None, "") and key != "members"
        if is_lacking and not any(problem.severity is None for problem in unknown):
            yield _problem(device.entry, f"This {device.type} has no {key}.", "Add it.")
    if "members" in properties:
        yield from _list_of_maps(device["members"], "members")
    for key, value in device.entry.entries():
        if key in _LISTS:
            yield from _list_of_maps(value, key)
            for item in (item for item in value.items() if isinstance(item.value, dict)):
                yield from _entry_faults(layout, key, item)
        elif key in properties and not _is_judged_elsewhere(layout, key, value):
            yield from _value_faults(key, value, properties[key])


def _is_judged_elsewhere(layout: NicLayout, key: str, value: Value) -> bool:
    if key != "dns_servers":
        return key in _JUDGED_ELSEWHERE
    # name-service reports these where they are written.
    given = layout.role.parameter("DnsServers")
    return not given.stock and given.value == value.value


def _unknown_keys(entry: Value, known: list[str], subject: str) -> Iterator[Problem]:
    for key, value in entry.entries():
        if key in known or key in _JUDGED_ELSEWHERE[2:4]:
            continue
        unused = [each for each in known if each not in entry.value]
        meant = nearest(key, unused, 0.8)
        message = f"{subject} has no key {bare(key)}, so os-net-config ignores it."
        is_lost = meant or key in ("members", *_LISTS, *_ROUTE_KEYS)
        fix = f"Did you mean {meant}?" if meant else "Correct its indentation, or remove it."
        harmless = key == "name" or value.value in (None, "", [], False)
        yield _problem(value, message, fix, None if is_lost else "note" if harmless else "warning")


def _value_faults(key: str, value: Value, schema: Any) -> Iterator[Problem]:
    written = value.value
    if key == "name" and written is not None and not isinstance(written, str):
        yield _left_function(value) or _problem(value, "name must be text.", "Put it in quotes.")
        return
    if written in (None, "", []) or not value.known:
        return
    if problem := _left_function(value):
        yield problem
        return
    # os-net-config converts these itself.
    forms = [written, str(written).lower()] if isinstance(written, (int, str)) else [written]
    if isinstance(written, str) and written.isdecimal() and len(written) < 10:
        forms.append(int(written))
    validator = _validator(json.dumps(schema))
    if not any(validator.is_valid(json.loads(json.dumps(form, default=str))) for form in forms):
        wanted = schema.get("$ref", "").rpartition("/")[2].removesuffix("_or_param")
        words = _WANTED.get(wanted, "of the form that os-net-config's schema gives")
        yield _problem(value, f"{key} must be {words}.", "Correct the value.")


_WANTED = {
    "int": "a whole number",
    "bool": "true or false",
    "string": "text",
    "list_of_ip_address_string": "a list of addresses",
    "sriov_link_mode": "legacy or switchdev",
    "ovs_fail_mode": "standalone or secure",
    "ovs_extra": "a text, or a list of them",
}


def _entry_faults(layout: NicLayout, name: str, entry: Value) -> Iterator[Problem]:
    if len(entry.value) == 1 and entry.value.keys() & {*_HEAT_FUNCTIONS}:
        yield from filter(None, [_left_function(entry)])
        return
    subject = {"addresses": "An address", "routes": "A route", "rules": "A rule"}[name]
    unknown = list(_unknown_keys(entry, list(_LISTS[name]), subject))
    yield from unknown
    if any(problem.severity is None for problem in unknown):
        return
    if name == "addresses":
        yield from _range_faults(layout, entry.part("ip_netmask"), with_prefix=True)
    elif name == "routes":
        yield from _route_faults(layout, entry)
    elif not entry.part("rule").value:
        yield _problem(entry, "This entry has no rule.", "Add it.")


def _range_faults(layout: NicLayout, written: Value, *, with_prefix: bool) -> Iterator[Problem]:
    text = written.value
    if problem := _left_function(written):
        yield problem
    elif not text or str(text).startswith("/"):
        fix = f"Put {layout.role.name} on the network that it is for, or take it out of the layout."
        yield _problem(written, f"On {layout.role.name} this address is empty.", fix)
    elif isinstance(text, str) and (text.endswith("/") or (with_prefix and "/" not in text)):
        yield _problem(written, "This address has no prefix length.", "Add one, as in /24.")
    elif str(text).count("/") > 1 or (written.known and not parse_range(str(text), strict=False)):
        yield _problem(written, "This is not an address with a prefix length.", "Correct it.")


def _route_faults(layout: NicLayout, route: Value) -> Iterator[Problem]:
    for pair in (("next_hop", "nexthop"), ("ip_netmask", "destination")):
        if all(route.part(key).value for key in pair):
            yield _problem(route, f"This route has both {listed(pair)}.", "Keep one.")
            return
    hop = route.part("next_hop" if "next_hop" in route.value else "nexthop")
    target = route.part("ip_netmask" if "ip_netmask" in route.value else "destination")
    if problem := _left_function(hop):
        yield problem
    elif hop.value == "" and str(target.value).startswith("169.254.169.254"):
        # os-net-config writes it, and the node comes up without it.
        message = f"On {layout.role.name} the route to the metadata service has no next hop."
        fix = "From Train on nothing uses it, so remove it. Before Train, set EC2MetadataIp."
        yield _problem(hop, message, fix, "warning")
    elif hop.value in (None, "", "None"):
        message = f"On {layout.role.name} this route has no next hop."
        yield _problem(hop, message, "Give its network a gateway, or remove the route.")
    elif hop.known and hop.value != "self" and not parse_address(str(hop.value)):
        yield _problem(hop, "The next hop is not an address.", "Write it with no prefix length.")
    if target.value not in (None, "", "default"):
        yield from _range_faults(layout, target, with_prefix=False)
        is_inherited = any(route.value in each.routes for each in layout.attachments.values())
        if target.range and not parse_range(target.value) and not is_inherited:
            message = "The kernel refuses a route to an address within a range."
            yield _problem(target, message, f"Write {target.range}.")
    elif not is_true(route.part("default")) and target.value != "default":
        yield _problem(route, "This route has no destination.", "Add ip_netmask, or default: true.")
