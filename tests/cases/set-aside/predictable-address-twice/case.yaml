source: https://github.com/redhat-openstack/infrared/commit/28b0135f79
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
- /usr/share/openstack-tripleo-heat-templates/environments/docker-ha.yaml
- -e
- site.yaml
key: 203.0.113.181
kind: addresses
why: Two controllers get the same external address.
