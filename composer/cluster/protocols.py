"""IP protocols by number, and what TripleO's firewall engines call them."""

IPIP = "4"
ESP = "50"

# The protocols that a flow calls by name.
NAMES = {"1": "icmp", "6": "tcp", "17": "udp", "112": "vrrp", "132": "sctp"}
WITH_PORTS = ("tcp", "udp", "sctp")

# Puppet's firewall type takes no numbers, and only these further names.
PUPPET_NAMES = {
    "2": "igmp",
    IPIP: "ipv4",
    "41": "ipv6",
    "47": "gre",
    ESP: "esp",
    "51": "ah",
    "58": "ipv6-icmp",
    "89": "ospf",
}
# It uses iptables' multiport match, which takes this many ports and counts a range as two.
MULTIPORT_LIMIT = 15


def parse_protocol(value: object) -> str:
    """A protocol as a flow calls it; empty if it is none. To iptables, 0 would mean all."""
    text = str(value).lower()
    if text in NAMES.values() or text in map(str, range(1, 256)):
        return NAMES.get(text, text)
    return ""
