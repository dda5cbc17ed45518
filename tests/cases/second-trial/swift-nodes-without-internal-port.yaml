source: https://github.com/redhat-openstack/infrared/commit/52a0e4b548
release: wallaby
key: internal_api
kind: baremetal file
why: The role is on the internal network, and its nodes get no port there.
args: -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config -e site.yaml
site: wallaby
sound:
  baremetal.yaml:
  - old: |2
            - ctlplane
    new: |2
            - ctlplane
      - name: ObjectStorage
        count: 1
        defaults:
          networks:
          - network: ctlplane
            vif: true
          - network: storage
          - network: storage_mgmt
          - network: internal_api
          network_config:
            template: templates/single_nic_vlans/single_nic_vlans.j2
            default_route_network:
            - ctlplane
  site.yaml:
  - old: |2
        ComputeNetworkConfigTemplate: /home/stack/nics/compute.j2
    new: |2
        ComputeNetworkConfigTemplate: /home/stack/nics/compute.j2
        ObjectStorageCount: 1
fault:
  baremetal.yaml:
  - old: |2
          - network: storage_mgmt
          - network: internal_api
          network_config:
    new: |2
          - network: storage_mgmt
          network_config:
