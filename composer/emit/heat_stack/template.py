"""The whole template as text."""

import textwrap
from typing import Any

import yaml

from composer.base.wording import counted, printable
from composer.base.yaml_writer import comment_block
from composer.cluster.model import Cluster
from composer.cluster.openstack.plan import ClusterStack
from composer.emit.heat_stack import interface, network, servers
from composer.emit.heat_stack.header import header

# Newton's: the first with OS::Neutron::SecurityGroupRule.
_VERSION = "2016-10-14"


def template_text(cluster: Cluster, stack: ClusterStack) -> str:
    parts = {
        "Network and key": {**network.network(stack), **servers.key_pair(stack)},
        "Security groups": network.security(stack),
        "Addresses that are no host's own": network.reserved_ports(stack),
    }
    for each in stack.servers:
        title = f"{each.role}: {counted(len(each.nodes), 'server')}"
        parts[title] = servers.role_servers(stack, each)
    top = {
        "heat_template_version": _VERSION,
        "description": f"Servers for {printable(cluster.spec.name)}",
        "parameters": interface.parameters(stack),
    }
    resources = {name: each for part in parts.values() for name, each in part.items()}
    outputs = {"outputs": interface.outputs(stack)}
    body = "\n".join(
        textwrap.indent(comment_block([title]) + _as_yaml(part), "  ")
        for title, part in parts.items()
        if part
    )
    comments = comment_block(header(cluster, stack, {**top, "resources": resources, **outputs}))
    return f"{comments}{_as_yaml(top)}\nresources:\n{body}\n{_as_yaml(outputs)}"


class _Dumper(yaml.CSafeDumper):
    """It puts each innermost map on one line, and quotes a colon there, as old Heats need."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> Any:
        style = None if text.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def _as_yaml(data: Any) -> str:
    return str(
        yaml.dump(data, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=2**20)
    )
