"""What is known of TripleO's own layouts where their files are not at hand."""

import os

from composer.base.record import Record

# Where tripleo-ansible's layouts lie on an undercloud. The template tree does not hold them.
ANSIBLE_ROLE = "/usr/share/ansible/roles/tripleo_network_config"
# Stands for the bridge that NeutronPhysicalBridge names.
PHYSICAL_BRIDGE = "(physical)"


class StockLayout(Record):
    # Whether it gives the node an address on its role's isolated networks.
    carries_networks: bool
    # The bridges that it may make, and whether the physical one needs the External network.
    bridges: tuple[str, ...]
    only_on_external: bool = False
    # Whether Ansible or os-net-config fails on it, at the last commits of Wallaby and Zed.
    is_broken: bool = False


_PLAIN = StockLayout(False, ())
_ONE_BRIDGE = StockLayout(False, (PHYSICAL_BRIDGE,))
_TRUNK = StockLayout(True, (PHYSICAL_BRIDGE, "br-storage", "br-bond", "br-dpdk0"))
_BY_NIC = StockLayout(True, (PHYSICAL_BRIDGE, "br-tenant", "br-dpdk0"), only_on_external=True)
_BY_NIC_DVR = _BY_NIC._replace(only_on_external=False)
_CI = StockLayout(True, ("br-ex", "br-tenant"))
_UNDERCLOUD = StockLayout(False, ("br-ctlplane",))
_BROKEN = _TRUNK._replace(is_broken=True)

_JINJA = {
    "2_linux_bonds_vlans/2_linux_bonds_vlans": _BY_NIC_DVR,
    "2_linux_bonds_vlans/2_linux_bonds_vlans_dpdk": _BROKEN,
    "bonds_vlans/bonds_vlans": _TRUNK,
    "bonds_vlans/bonds_vlans_dpdk": StockLayout(True, ("br-dpdk0",)),
    "bonds_vlans/bonds_vlans_storage": StockLayout(True, ("br-bond",)),
    "bonds_vlans/controller_no_external": _TRUNK,
    "ci/custom_network_multiple_nics": _CI,
    "ci/multinode": StockLayout(False, ("br-ex",)),
    "ci/multiple_nics": _CI,
    "ci/multiple_nics_ipv6": _CI,
    "ci/public_bond": _CI._replace(is_broken=True),
    "multiple_nics/multiple_nics": _BY_NIC,
    "multiple_nics/multiple_nics_dpdk": _BY_NIC,
    "multiple_nics/multiple_nics_dvr": _BY_NIC_DVR,
    "multiple_nics_vlans/multiple_nics_vlans": _BY_NIC,
    "multiple_nics_vlans/multiple_nics_vlans_dpdk": _BY_NIC,
    "multiple_nics_vlans/multiple_nics_vlans_dvr": _BY_NIC_DVR,
    "net_config_bond": _ONE_BRIDGE,
    "net_config_bridge": _ONE_BRIDGE,
    "net_config_linux_bridge": _ONE_BRIDGE,
    "net_config_static": _PLAIN,
    "net_config_static_bridge": _ONE_BRIDGE,
    "net_config_static_bridge_with_external_dhcp": _ONE_BRIDGE,
    "single_nic_linux_bridge_vlans/single_nic_linux_bridge_vlans": _TRUNK,
    "single_nic_linux_bridge_vlans/single_nic_linux_bridge_vlans_storage": _BROKEN,
    "single_nic_vlans/controller_no_external": _TRUNK,
    "single_nic_vlans/single_nic_vlans": _TRUNK,
    "single_nic_vlans/single_nic_vlans_storage": StockLayout(True, ("br-storage",)),
    "standalone": _UNDERCLOUD,
    "undercloud": _UNDERCLOUD,
}
JINJA_LAYOUTS = {f"templates/{name}.j2": layout for name, layout in _JINJA.items()}


def heat_layout(path: str) -> StockLayout:
    """By its path in the template tree."""
    name = os.path.basename(path).removesuffix(".yaml")
    if path.startswith("network/config/multiple-nics"):
        return _BY_NIC_DVR if name.endswith("dvr") else _BY_NIC
    if path.startswith("network/config/"):
        return _TRUNK
    if path.startswith("ci/environments/network/"):
        return _CI
    if name in ("net-config-standalone", "net-config-undercloud"):
        return _UNDERCLOUD
    return _PLAIN if name in ("net-config-noop", "net-config-static") else _ONE_BRIDGE
