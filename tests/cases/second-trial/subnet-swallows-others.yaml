source: https://github.com/redhat-openstack/infrared/commit/3b167a4047
release: wallaby
key: 10.16.0.0/12
severity: note
kind: network data
why: One network's prefix is so short that it holds the subnets of two others.
args: -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config -e site.yaml
site: wallaby
sound:
  network_data.yaml:
  - old: |2
            gateway_ip: 203.0.113.1
    new: |2
            gateway_ip: 203.0.113.1
      - name: StorageNFS
        name_lower: storage_nfs
        vip: false
        subnets:
          storage_nfs_subnet:
            vlan: 61
            ip_subnet: 10.16.0.0/24
            allocation_pools:
            - start: 10.16.0.20
              end: 10.16.0.99
fault:
  network_data.yaml:
  - old: |2
            ip_subnet: 10.16.0.0/24
    new: |2
            ip_subnet: 10.16.0.0/12
