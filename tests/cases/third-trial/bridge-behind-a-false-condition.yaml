source: https://github.com/openstack-k8s-operators/osp-director-dev-tools/commit/4a3a107
release: wallaby
key: br-ex
kind: NIC layout
why: The provider bridge is rendered only for roles on the external network, so the computes lack the
  bridge that distributed routing is mapped to.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e site.yaml
site: wallaby
sound:
  site.yaml:
  - old: |2
        ComputeNetworkConfigTemplate: /home/stack/nics/compute.j2
    new: |2
        ComputeNetworkConfigTemplate: /home/stack/nics/compute.j2
        NeutronEnableDVR: true
  nics/compute.j2:
  - old: |
      - type: ovs_bridge
        name: br-ex
    new: |
      - type: ovs_bridge
        name: br-ex
        use_dhcp: false
        members:
        - type: interface
          name: nic3
          primary: true
      - type: ovs_bridge
        name: br-data
fault:
  nics/compute.j2:
  - old: |
      - type: ovs_bridge
        name: br-ex
        use_dhcp: false
        members:
        - type: interface
          name: nic3
          primary: true
    new: |
      {% if 'External' in role_networks %}
      - type: ovs_bridge
        name: br-ex
        use_dhcp: false
        members:
        - type: interface
          name: nic3
          primary: true
      {% endif %}
