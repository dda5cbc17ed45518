source: https://github.com/rh-nfv-int/osp-dev-lab-tht/commit/5ff7bd5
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
key: isolcpus
kind: CPU pinning
why: A dot stands for a comma, so the kernel rejects the list and isolates no CPU.
