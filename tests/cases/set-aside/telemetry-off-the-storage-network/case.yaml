source: https://github.com/redhat-openstack/infrared/commit/18e2a615b1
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
- /usr/share/openstack-tripleo-heat-templates/environments/enable-legacy-telemetry.yaml
- -e
- /usr/share/openstack-tripleo-heat-templates/environments/docker-ha.yaml
- -e
- site.yaml
key: Storage
kind: role against networks
why: Gnocchi keeps its data in Swift, which listens on the Storage network, and its role is not on that network.
