source: https://github.com/redhat-openstack/infrared/commit/65643e736b
release: wallaby
key: vip
kind: network data
why: 'Without vip: true the External network has no virtual IP in the stack, and the public endpoints
  have no address.'
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e site.yaml
site: wallaby
fault:
  network_data.yaml:
  - old: |2
        name_lower: external
        vip: true
        subnets:
    new: |2
        name_lower: external
        subnets:
