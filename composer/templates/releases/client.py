"""What the client does between the command line and Heat, by release."""

from typing import Literal

from composer.base.record import Record
from composer.templates.releases.columns import Columns

# What the client looks for in the merged registry, and stops at.
type RefusedMapping = Literal["heat-nics", "service-vips", "neutron", "ceph-ansible", "cephadm"]


class ClientFacts(Record):
    # Who merges the -e files: the client (deeply) or Heat (by strategy). Where Heat does, the
    # client sends the user's files both before and after its own.
    merged_by: Literal["client", "heat"] = "client"
    # Whether the tree goes to Swift as a plan, which -p describes and in which -r is looked for.
    has_plan: bool = True
    # Whether a relative -e path into the tree finds a file that exists only after rendering.
    follows_relative_paths: bool = True
    # When it adds environments/deployed-server-environment.yaml.
    adds_deployed_servers: Literal["never", "on request", "by default"] = "never"
    # Whether each deploy starts a Heat of its own, which can reach neither Neutron nor Nova.
    ephemeral_heat: bool = False
    # Whether it gives no services to a role whose count is 0 before provisioning.
    empties_idle_roles: bool = False
    # What -b provisions: "all" is networks, virtual IPs, nodes and their ports.
    provisions: Literal["nothing", "nodes", "all"] = "nothing"
    # Keys that schemas/baremetal.json has, and this release refuses.
    later_baremetal_keys: tuple[str, ...] = ()
    # Whether provisioning makes only the subnets of the family that a network's `ipv6` picks.
    # If not it tries both under one name, and fails.
    picks_subnet_family: bool = False
    # When it crashes on an environment that holds nothing: in an upgrade, while it looks for
    # protected types, or always.
    stops_at_empty_file: Literal["never", "upgrading", "protecting", "always"] = "never"
    refused_mappings: tuple[RefusedMapping, ...] = ()
    # Services that it asks about when an -e file maps them. Without a terminal it then stops.
    questioned_services: tuple[str, ...] = ("OpenDaylightApi",)
    # Keys that `overcloud upgrade converge` refuses anywhere in parameter_defaults.
    refused_on_converge: tuple[str, ...] = ()
    # Whether it demands an NTP server when --control-scale is above 1.
    demands_ntp: bool = True


_NOT_IN_TRAIN = """
    ansible_playbooks conductor_group config_drive managed management_ip netboot network_config
    networks passwordless_sudo ssh_public_keys user_name
"""
_QUESTIONED_IN_TRAIN = """
    Congress Docker Fluentd GlanceRegistry NovaConsoleauth NovaPlacement Ntp OpenDaylightApi Ptp
    RabbitMQ SensuClient SkydiveAgent Tacker
"""
_FAST_FORWARD_KEYS = """
    ceph3_image ceph3_namespace ceph3_tag name_prefix_stein name_suffix_stein namespace_stein
    tag_stein
"""

CLIENT = Columns(
    ClientFacts(),
    rocky={"follows_relative_paths": False},
    train={
        "provisions": "nodes",
        "later_baremetal_keys": tuple(_NOT_IN_TRAIN.split()),
        "questioned_services": tuple(_QUESTIONED_IN_TRAIN.split()),
        "refused_on_converge": tuple(_FAST_FORWARD_KEYS.split()),
        "demands_ntp": False,
        "stops_at_empty_file": "upgrading",
    },
    ussuri={"later_baremetal_keys": (), "questioned_services": ("OpenDaylightApi",)},
    victoria={"adds_deployed_servers": "on request", "refused_mappings": ("heat-nics",)},
    wallaby={
        "merged_by": "heat",
        "has_plan": False,
        "adds_deployed_servers": "by default",
        "ephemeral_heat": True,
        "empties_idle_roles": True,
        "provisions": "all",
        "stops_at_empty_file": "protecting",
        "refused_mappings": ("heat-nics", "service-vips"),
        "questioned_services": (),
    },
    zed={
        "later_baremetal_keys": ("pre_network", "role_tags"),
        "picks_subnet_family": True,
        "stops_at_empty_file": "always",
        "refused_mappings": ("service-vips", "neutron", "ceph-ansible", "cephadm"),
    },
)
