"""Rules about networks, addresses, host names and endpoints."""

from composer.checks.networks import agreement, fixed, hostnames, neutron, pools, ranges, references
from composer.checks.rule import Rule

RULES = [
    Rule(
        "invalid-address",
        "error",
        "A range, pool, gateway or route cannot be read. This rule and those below it see each "
        "value as the deploy does: the network data, overridden by parameters such as "
        "`InternalApiNetCidr`. For a network that the deployment does not isolate, their errors "
        "are warnings.",
        ranges.malformed,
    ),
    Rule(
        "network-data-version",
        "error",
        "Versions 1 and 2 of the network data are mixed up: `vlan` or a pool stands beside "
        "`subnets` in version 2, which network provisioning refuses, or a network that Heat "
        "creates has no range, as when version 2 is used before Wallaby.",
        ranges.mixed_versions,
    ),
    Rule(
        "outside-subnet",
        "error",
        "An allocation pool is not within its subnet, and Neutron refuses the subnet. Often the "
        "range was changed and the pool left at its default. A gateway or next hop outside the "
        "subnet is a warning.",
        ranges.outside_subnet,
    ),
    Rule(
        "invalid-pool",
        "error",
        "An allocation pool runs backwards, overlaps another, or holds the gateway, network or "
        "broadcast address. Neutron refuses the subnet.",
        pools.bad_pools,
    ),
    Rule(
        "pool-too-small",
        "error",
        "More nodes take their address from a network's pools than the pools hold, so Neutron "
        "runs out part of the way through the deploy.",
        pools.small_pools,
    ),
    Rule(
        "overlapping-ranges",
        "error",
        "Two subnets share addresses. It is a warning if they are of different networks and their "
        "pools are apart, and a note if no role is on one of the networks.",
        ranges.overlapping,
    ),
    Rule(
        "invalid-fixed-address",
        "error",
        "An address in `<Role>IPs` or a `FixedIPs` parameter is malformed, or lies in no subnet "
        "of its network. For a spare address, past the role's count, it is a warning. Words such "
        "as `DELETED` may hold the place of a removed node.",
        fixed.misplaced,
    ),
    Rule(
        "fixed-address-in-pool",
        "warning",
        "A fixed address lies in an allocation pool. Neutron may hand it to another port first, "
        "so the deploy fails on some runs and not on others.",
        fixed.in_pool,
    ),
    Rule(
        "repeated-address",
        "error",
        "Two nodes, virtual IPs or gateways have one address. If one is a spare address, past its "
        "role's count, it is a warning.",
        fixed.repeated,
    ),
    Rule(
        "too-few-addresses",
        "error",
        "A role takes its ports from `<Role>IPs` (the `_from_pool` templates), and has more nodes "
        "than addresses. The other nodes get an empty address.",
        fixed.too_few,
    ),
    Rule(
        "wrong-ip-version",
        "warning",
        "A fixed IPv6 address has the IPv4 port template. Before Train only the `_v6` templates "
        "put the brackets that URLs need around it.",
        fixed.wrong_ip_version,
    ),
    Rule(
        "unknown-network",
        "error",
        "A role, `<Role>IPs` or `ServiceNetMap` names a network that the network data lacks. The "
        "role goes without that network, the addresses are ignored, or the service gets no "
        "address. Outside `ServiceNetMap`, a name that resembles no network is a warning, and a "
        "stock network that the site has dropped is a note.",
        references.unknown_networks,
    ),
    Rule(
        "unknown-subnet",
        "error",
        "A role or `VipSubnetMap` names a subnet that its network does not have, so the port "
        "cannot be created. With network data version 2 it is a warning.",
        references.unknown_subnets,
    ),
    Rule(
        "unknown-service-network",
        "warning",
        "A key of `ServiceNetMap` is a near miss of a stock one. The service stays on its default "
        "network.",
        references.unknown_service_keys,
    ),
    Rule(
        "role-lacks-network",
        "warning",
        "`ServiceNetMap` puts a service on an isolated network that its role is not on. The "
        "service then gets the node's ctlplane address, or none.",
        references.absent_networks,
    ),
    Rule(
        "unknown-host",
        "error",
        "A key of `HostnameMap` is no name that the roles' host name formats give with this stack "
        "name, so the node keeps its default name. It is an error when the key is a near miss of "
        "a role that the map leaves out, and a note when every role with nodes is renamed anyway.",
        hostnames.unmatched,
    ),
    Rule(
        "repeated-hostname",
        "error",
        "Two nodes get one name: two roles share a host name format, a format lacks `%index%`, or "
        "`HostnameMap` has a value twice.",
        hostnames.repeated,
    ),
    Rule(
        "invalid-physical-network",
        "error",
        "An entry of `NeutronNetworkVLANRanges` or `NeutronBridgeMappings` is not in the form "
        "that Neutron takes. Heat passes it on, and the server or agent does not start.",
        neutron.malformed,
    ),
    Rule(
        "unknown-physical-network",
        "warning",
        "`NeutronNetworkVLANRanges` or `NeutronFlatNetworks` names a physical network that no "
        "bridge or device mapping has, so no port on it can be bound. A near miss of a mapped "
        "name is an error. In a stack that is not called `overcloud` it is a note, as edge stacks "
        "may map it.",
        neutron.unmapped,
    ),
    Rule(
        "network-type-mismatch",
        "warning",
        "`NeutronNetworkType` names a type that the mechanism driver or `NeutronTunnelTypes` "
        "cannot carry, or both the OVN and Open vSwitch drivers are loaded. A type that is not in "
        "`NeutronTypeDrivers` is an error.",
        neutron.mismatched_types,
    ),
    Rule(
        "endpoint-map",
        "error",
        "`EndpointMap` lacks entries of the default that it replaces, or has one that is misspelt "
        "or incomplete. Heat cannot build the endpoint's URL, even for a service that is off. "
        "This befalls a TLS file that was copied from an older release. It is a warning if an "
        "internal endpoint has another port than the service listens on, or is not https to a host "
        "name under internal TLS.",
        agreement.endpoints,
    ),
    Rule(
        "backend-not-deployed",
        "warning",
        "A parameter chooses Ceph, Swift, Cinder, OVN or Open vSwitch as a backend, but no role "
        "with nodes runs it or its client.",
        agreement.absent_backends,
    ),
    Rule(
        "no-quorum",
        "warning",
        "Pacemaker runs on exactly two nodes. The database needs a majority, so it is down "
        "whenever either node is.",
        agreement.no_quorum,
    ),
]
