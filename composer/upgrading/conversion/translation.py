"""A Heat NIC layout as an Ansible template.

The template's evaluated value is what gets written. Its expressions only tell which parts may
become variables, and a part does so if the variable has the same value.
"""

import re
from collections.abc import Iterable
from typing import Any

from composer.base.jinja import holds_jinja
from composer.base.nested import as_map
from composer.base.unknown import holds_unknown, with_placeholders
from composer.base.yaml_writer import dump
from composer.overcloud.nics.attachments import Attachment
from composer.overcloud.nics.layout import NicLayout
from composer.overcloud.nics.variables import host_routes
from composer.overcloud.overcloud import Overcloud
from composer.templates.names import CONTROL_PLANE

# Braces would be quoted as YAML, so an expression is written as its number and then replaced.
_MARK = re.compile(r"expression<(\d+)>")
_LISTS = ("list_concat", "list_concat_unique")
_LARGEST = "$.data.max()"


class Translation:
    """`layout` is that of a node with no fixed address, on a control plane that is not known."""

    def __init__(
        self, overcloud: Overcloud, layout: NicLayout, template: Any, written: Any
    ) -> None:
        """`written` is the network_config of `template`."""
        self._overcloud = overcloud
        self._template = template
        self._on = layout.attachments
        self._variables = self._by_parameter()
        self._expressions: list[str] = []
        # What the layout takes from something that Ansible does not have.
        self.untranslated: list[str] = []
        self.entries = self._part(written, layout.shown)

    def text(self, header: Iterable[str]) -> str:
        text = dump({"network_config": self.entries}, header)
        return _MARK.sub(lambda found: self._expressions[int(found[1])], text)

    def _by_parameter(self) -> dict[str, tuple[str, Any]]:
        """The variable that stands for each of Heat's parameters, and its value."""
        control, parameter = self._on[CONTROL_PLANE], self._overcloud.parameter
        servers = parameter("DnsServers").value or list(control.name_servers)
        found: dict[str, tuple[str, Any]] = {
            "ControlPlaneMtu": ("ctlplane_mtu", control.mtu),
            "DnsServers": ("ctlplane_dns_nameservers", servers),
            # Provisioning cannot be given a list, so domains that are set are written out.
            "DnsSearchDomains": ("dns_search_domains", []),
        }
        for each in self._ported():
            found[f"{each.name}Mtu"] = f"{each.lower}_mtu", each.mtu
            found[f"{each.name}NetworkVlanID"] = f"{each.lower}_vlan_id", each.vlan
            if each.gateway:
                found[f"{each.name}InterfaceDefaultRoute"] = (
                    f"{each.lower}_gateway_ip",
                    each.gateway,
                )
        return found

    def _ported(self) -> list[Attachment]:
        return [each for key, each in self._on.items() if each.has_port and key != CONTROL_PLANE]

    def _mark(self, expression: str) -> str:
        self._expressions.append(f"{{{{ {expression} }}}}")
        return f"expression<{len(self._expressions) - 1}>"

    def _part(self, written: Any, value: Any) -> Any:
        function, argument = _call(written)
        if function == "get_attr" and (inner := self._value_resource(argument)) is not None:
            return self._part(inner, value)
        if function == "yaql" and (largest := self._largest(argument)):
            return self._mark(largest)
        parts = argument if function in _LISTS and isinstance(argument, list) else [written]
        if isinstance(value, list) and (routes := self._routes(parts, value)):
            return self._mark(routes)
        if function == "get_param":
            variable, held = self._variables.get(str(argument), ("", None))
            if variable and str(held) == str(value):
                return self._mark(variable)
        if isinstance(value, dict):
            beside = written if isinstance(written, dict) else {}
            return {key: self._part(beside.get(key), item) for key, item in value.items()}
        if isinstance(value, list):
            is_aligned = isinstance(written, list) and len(written) == len(value)
            return list(map(self._part, written if is_aligned else [None] * len(value), value))
        if isinstance(written, str) and holds_jinja(written):
            # Ansible renders it today as well.
            self._expressions.append(f'"{written}"' if '"' not in written else written)
            return f"expression<{len(self._expressions) - 1}>"
        return self._text(value) if isinstance(value, str) else value

    def _text(self, text: str) -> str:
        control = self._on[CONTROL_PLANE]
        known = [
            (f"{x.address}/{x.prefix}", (f"{x.lower}_ip", f"{x.lower}_cidr"))
            for x in self._ported()
        ]
        singles = [(each.address, f"{each.lower}_ip") for each in (control, *self._ported())]
        singles += [
            (control.prefix, "ctlplane_subnet_cidr"),
            (str(control.gateway), "ctlplane_gateway_ip"),
            (str(control.mtu), "ctlplane_mtu"),
        ]
        for held, names in (*known, *((held, (name,)) for held, name in singles)):
            if held in text:
                text = text.replace(held, "/".join(map(self._mark, names)))
        if holds_unknown(text):
            self.untranslated.append(with_placeholders(text))
            # An undefined variable stops Ansible, where a made-up value would reach a node.
            return self._mark("to_be_filled_in")
        return text

    def _value_resource(self, path: Any) -> Any:
        if not (isinstance(path, list) and path[1:] == ["value"]):
            return None
        resource = as_map(as_map(self._template.get("resources")).get(str(path[0])))
        is_value = resource.get("type") == "OS::Heat::Value"
        return as_map(resource.get("properties")).get("value") if is_value else None

    def _largest(self, query: Any) -> str | None:
        data = as_map(query).get("data")
        if str(as_map(query).get("expression")).strip() != _LARGEST or not isinstance(data, list):
            return None
        numbers = list(dict.fromkeys(map(self._number, data)))
        return f"[{', '.join(numbers)}] | max" if numbers and all(numbers) else None

    def _number(self, written: Any) -> str:
        function, name = _call(written)
        if function == "get_param":
            if str(name).endswith("Mtu") and str(name) in self._variables:
                return self._variables[name][0]
            default = as_map(as_map(self._template.get("parameters")).get(str(name))).get("default")
            written = self._overcloud.parameter(str(name)).if_set.value or default
        return str(written) if str(written).isdecimal() else ""

    def _routes(self, parts: list[Any], value: list[Any]) -> str | None:
        """Neutron's routes for a network, where Ansible's list also holds the default route."""
        by_parameter = {f"{each.name}InterfaceRoutes": each for each in self._ported()}
        by_parameter["ControlPlaneStaticRoutes"] = self._on[CONTROL_PLANE]
        names = [
            str(name) if function == "get_param" else "" for function, name in map(_call, parts)
        ]
        taken = [
            by_parameter[name]
            for name in names
            if name in by_parameter and not self._overcloud.parameter(name).if_set.value
        ]
        if not taken or not all(route in value for each in taken for route in each.routes):
            return None
        rest = [route for route in value if not any(route in each.routes for each in taken)]
        if len(taken) == 1 and [*taken[0].routes, *rest] == host_routes(taken[0], "next_hop"):
            return f"{taken[0].lower}_host_routes"
        lists = [
            f"({each.lower}_host_routes | rejectattr('default', 'defined') | list)"
            if each.has_default_route
            else f"{each.lower}_host_routes"
            for each in taken
        ]
        others = [self._literal(rest)] if rest else []
        return " + ".join(lists + others if names[0] in by_parameter else others + lists)

    def _literal(self, value: Any) -> str:
        """As a Jinja expression."""
        if isinstance(value, dict):
            pairs = (f"{key!r}: {self._literal(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        if isinstance(value, list):
            return f"[{', '.join(map(self._literal, value))}]"
        if not isinstance(value, str):
            return repr(value)
        pieces = _MARK.split(self._text(value))
        terms = (
            self._expressions[int(piece)][3:-3] if index % 2 else repr(piece)
            for index, piece in enumerate(pieces)
            if piece
        )
        return " ~ ".join(terms) or "''"


def _call(written: Any) -> tuple[str, Any]:
    is_call = isinstance(written, dict) and len(written) == 1
    return next(iter(written.items())) if is_call else ("", None)
