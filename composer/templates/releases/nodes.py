"""What runs on the nodes, by release."""

from __future__ import annotations

from typing import Literal, NamedTuple

from composer.templates.releases.columns import Columns


class NodeFacts(NamedTuple):
    firewall: Literal["puppet", "iptables", "nftables"]
    # Whether ExtraFirewallRules exists, and whether <Role>Parameters can set it.
    extra_firewall_rules: Literal["none", "global", "role"]
    # The operating system, and the Kubespray that suits it.
    centos: int
    kubespray: str


NODES = Columns(
    NodeFacts(firewall="puppet", extra_firewall_rules="none", centos=7, kubespray="v2.4.0"),
    rocky={"kubespray": "v2.11.0"},
    ussuri={
        "firewall": "iptables",
        "extra_firewall_rules": "global",
        "centos": 8,
        "kubespray": "v2.31.0",
    },
    victoria={"extra_firewall_rules": "role"},
    wallaby={"centos": 9},
    zed={"firewall": "nftables"},
)
