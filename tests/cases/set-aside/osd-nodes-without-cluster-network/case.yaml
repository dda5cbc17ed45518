source: https://github.com/openstack-k8s-operators/install_yamls/pull/832
release: wallaby
args:
- -r
- roles_data.yaml
- -n
- network_data.yaml
- --vip-file
- vip_data.yaml
- -b
- baremetal.yaml
- --network-config
- -e
- /usr/share/openstack-tripleo-heat-templates/environments/cephadm/cephadm.yaml
- -e
- site.yaml
- --map
- /home/stack=.
key: storage_mgmt
kind: Ceph against networks
why: The nodes that run OSDs get no port on the network over which OSDs replicate.
