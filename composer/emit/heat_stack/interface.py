"""What the stack is given, and what it tells."""

from typing import Any

from composer.cluster.openstack.plan import ClusterStack
from composer.emit.heat_stack.hot import address_of, floating_address, parameter, reference


def parameters(stack: ClusterStack) -> dict[str, Any]:
    """A new key replaces a server and a new image wipes it, so Heat is told to refuse both."""
    settings = stack.settings
    key = "key_name" if "key_name" in settings else "public_key"
    declared = {
        "external_network": _text(settings["external_network"]),
        key: _text(settings[key].strip() if key in settings else None, immutable=True),
        "ssh_user": _text(settings.get("ssh_user", "cloud-user")),
    }
    if key == "public_key":
        # Given an empty key, Nova would make a pair whose private half nobody has.
        form = {"allowed_pattern": r"(ssh|ecdsa|sk)-\S+ AAAA.+\n?"}
        declared[key]["constraints"] = [{**form, "description": "Give an OpenSSH public key."}]
    for servers in stack.servers:
        declared[f"{servers.role}_image"] = _text(servers.settings["image"], immutable=True)
        declared[f"{servers.role}_flavor"] = _text(servers.settings["flavor"])
    return declared


def _text(default: str | None, **more: bool) -> dict[str, Any]:
    return {"type": "string", **({} if default is None else {"default": default}), **more}


def outputs(stack: ClusterStack) -> dict[str, Any]:
    hosts = {
        servers.role: {node.name: address_of(stack, node) for node in servers.nodes}
        for servers in stack.servers
    }
    reached = [node.name for node in stack.floating]
    reached += [each.address for each in stack.reserved if each.floating]
    values = {
        "hosts": ("The name and address of each host, by role", hosts),
        "floating_addresses": (
            "By the host or the address that each leads to",
            {owner: floating_address(owner) for owner in reached},
        ),
        "reserved_ports": (
            "The ports that hold virtual addresses and load balancers' addresses",
            {each.address: reference(f"port_{each.address}") for each in stack.reserved},
        ),
        "ssh_config": ("For ssh -F: reaches every host by name or address", _ssh_config(stack)),
    }
    return {
        name: {"description": description, "value": value}
        for name, (description, value) in values.items()
        if value
    }


def _ssh_config(stack: ClusterStack) -> dict[str, Any]:
    jump = stack.jump
    own = address_of(stack, jump)
    entry = floating_address(jump.name) if jump in stack.floating else own
    parts = [f"Host {jump.name} ", own, "\n  HostName ", entry, "\n  ProxyJump none\n"]
    for node in (node for servers in stack.servers for node in servers.nodes if node != jump):
        lead = f"Host {node.name}\n  HostName "
        parts += (
            [f"{lead}{node.address}\n"] if node.address else [lead, address_of(stack, node), "\n"]
        )
    parts += ["Host *\n  User ", parameter("ssh_user"), f"\n  ProxyJump {jump.name}\n"]
    return {"list_join": ["", parts]}
