source: https://github.com/krsacme/tht-dpdk/commit/4b31dc7
release: train
args:
- -r
- roles_data.yaml
- -n
- network_data.yaml
- -e
- /usr/share/openstack-tripleo-heat-templates/environments/network-isolation.yaml
- -e
- /usr/share/openstack-tripleo-heat-templates/environments/network-environment.yaml
- -e
- /usr/share/openstack-tripleo-heat-templates/environments/services/neutron-ovs.yaml
- -e
- /usr/share/openstack-tripleo-heat-templates/environments/services/neutron-ovs-dpdk.yaml
- -e
- site.yaml
key: OvsDpdkSocketMemory
kind: DPDK memory
why: A pool of buffers for an MTU of 9000 needs about 3 GB, so the DPDK port cannot start with 1024 MB.
