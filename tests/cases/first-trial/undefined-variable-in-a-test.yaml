source: https://github.com/shiftstack/dev-install/commit/eb1a1d1
release: wallaby
key: edge_site
kind: NIC content (.j2)
why: The MTU depends on a variable that only some sites define, and the layout does not ask whether
  it is defined.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e site.yaml
site: wallaby
sound:
  nics/compute.j2:
  - old: |2
        name: nic1
        use_dhcp: false
    new: |2
        name: nic1
        mtu: {{ (edge_site is defined) | ternary(1400, 1500) }}
        use_dhcp: false
fault:
  nics/compute.j2:
  - old: |2
        mtu: {{ (edge_site is defined) | ternary(1400, 1500) }}
    new: |2
        mtu: {{ edge_site | ternary(1400, 1500) }}
