source: https://github.com/redhat-openstack/infrared/commit/cced49cbf5
release: wallaby
key: ipv6
kind: networks
why: Ceph's cluster network has only an IPv6 subnet and is not marked ipv6, so the client looks for its
  IPv4 range.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e $THT/environments/cephadm/cephadm-rbd-only.yaml -e site.yaml
site: wallaby
sound:
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::CephMon
    new: |2
        - OS::TripleO::Services::CephMon
        - OS::TripleO::Services::CephOSD
  site.yaml:
  - old: |2
        ComputeCount: 1
    new: |2
        ComputeCount: 1
        CephPoolDefaultSize: 1
  network_data.yaml:
  - old: |2
        name_lower: storage_mgmt
    new: |2
        name_lower: storage_mgmt
        ipv6: true
  - old: |2
            ip_subnet: 10.41.0.0/24
            allocation_pools:
            - start: 10.41.0.20
              end: 10.41.0.99
    new: |2
            ipv6_subnet: fd00:41::/64
            ipv6_allocation_pools:
            - start: fd00:41::20
              end: fd00:41::99
fault:
  network_data.yaml:
  - old: |2
        ipv6: true
    new: ''
