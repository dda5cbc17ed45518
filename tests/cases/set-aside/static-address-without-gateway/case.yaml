source: https://github.com/CCI-MOC/rhosp-director-config/commit/302e014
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
- site.yaml
key: route
kind: NIC content
why: The computes moved from DHCP to a fixed address, and nothing gives them a default route any more.
