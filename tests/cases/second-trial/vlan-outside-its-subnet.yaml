source: https://github.com/openstack-archive/tripleo-heat-templates/commit/03f14e6ed
release: wallaby
key: vlan
kind: network data
why: In the second format a VLAN is a key of the subnet, and the schema refuses it on the network.
args: -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config -e site.yaml
site: wallaby
fault:
  network_data.yaml:
  - old: |2
          storage_subnet:
            vlan: 31
            ip_subnet: 10.31.0.0/24
    new: |2
          storage_subnet:
            ip_subnet: 10.31.0.0/24
  - old: |2
              end: 10.31.0.99
      - name: StorageMgmt
    new: |2
              end: 10.31.0.99
        vlan: 31
      - name: StorageMgmt
