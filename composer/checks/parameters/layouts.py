"""NIC layouts for Ansible, which Heat passes on by name without opening them."""

from __future__ import annotations

import os
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import nearest
from composer.checks.blame import (
    at_value,
)
from composer.checks.rule import Problem, checks
from composer.deployment.usage import file_name
from composer.overcloud.overcloud import Overcloud

# Those of tripleo-ansible's role tripleo_network_config, which lies outside the template tree.
_STOCK = """
    2_linux_bonds_vlans/2_linux_bonds_vlans 2_linux_bonds_vlans/2_linux_bonds_vlans_dpdk
    bonds_vlans/bonds_vlans bonds_vlans/bonds_vlans_dpdk bonds_vlans/bonds_vlans_storage
    bonds_vlans/controller_no_external ci/custom_network_multiple_nics ci/multinode
    ci/multiple_nics ci/multiple_nics_ipv6 ci/public_bond multiple_nics/multiple_nics
    multiple_nics/multiple_nics_dpdk multiple_nics/multiple_nics_dvr
    multiple_nics_vlans/multiple_nics_vlans multiple_nics_vlans/multiple_nics_vlans_dpdk
    multiple_nics_vlans/multiple_nics_vlans_dvr net_config_bond net_config_bridge
    net_config_linux_bridge net_config_static net_config_static_bridge
    net_config_static_bridge_with_external_dhcp
    single_nic_linux_bridge_vlans/single_nic_linux_bridge_vlans
    single_nic_linux_bridge_vlans/single_nic_linux_bridge_vlans_storage
    single_nic_vlans/controller_no_external single_nic_vlans/single_nic_vlans
    single_nic_vlans/single_nic_vlans_storage standalone undercloud
"""
STOCK_LAYOUTS = [f"templates/{name}.j2" for name in _STOCK.split()]


MISSING_NIC_LAYOUT = Rule(
    "missing-nic-layout",
    "warning",
    """<Role>NetworkConfigTemplate names a file that is not there, misspells one of
    tripleo-ansible's own, or names it from the environment's folder, where Ansible does not look.
    Heat never opens it, so the deploy fails on configuring the nodes. A folder that is neither here
    nor mapped is taken to be on the undercloud.""",
    """
      $ compose-env check --release wallaby -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ComputeNetworkConfigTemplate: templates/net_config_brigde.j2
    +   ComputeNetworkConfigTemplate: templates/net_config_bridge.j2
    """,
)


@checks(MISSING_NIC_LAYOUT)
def missing_layouts(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    files = deployment.files
    for role in overcloud.roles:
        name = f"{role.name}NetworkConfigTemplate"
        setting, given = deployment.setting(name), overcloud.parameter(name)
        if not setting or name not in overcloud.parameter_names.active:
            continue
        if not isinstance(given.value, str) or given.value in STOCK_LAYOUTS or role.count <= 0:
            continue
        location = files.locate(given.value, setting.layer.location)
        if not os.path.isabs(given.value):
            if files.exists(location) and not given.stock:
                message = f"Ansible does not look for {name} beside this file."
                yield at_value(given, message, "Write its whole path on the undercloud.", "warning")
            elif meant := nearest(given.value, STOCK_LAYOUTS, 0.95):
                message = f"{name} names none of tripleo-ansible's layouts."
                yield at_value(given, message, f"Did you mean {meant}?", "warning")
        elif not files.exists(location) and not given.stock:
            # Any other folder may well be on the undercloud.
            mapped = deployment.command.path_map.local(given.value) != os.path.normpath(given.value)
            if mapped or os.path.isdir(os.path.dirname(files.absolute(location))):
                message = f"{name} names {file_name(location)}, which does not exist."
                yield at_value(given, message, files.fix_for_missing(location), "warning")
