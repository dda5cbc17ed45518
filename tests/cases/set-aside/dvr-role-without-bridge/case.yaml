source: https://github.com/redhat-openstack/infrared/commit/722196be78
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
- /usr/share/openstack-tripleo-heat-templates/environments/services/neutron-ovn-dvr-ha.yaml
- -e
- /usr/share/openstack-tripleo-heat-templates/environments/docker-ha.yaml
- -e
- site.yaml
key: br-ex
kind: bridge mapping against NIC
why: OVN routes floating IPs on each hypervisor by default, and the layout of these has no br-ex.
