source: https://github.com/openstack-archive/tripleo-heat-templates/commit/bee73a876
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
key: routes
kind: NIC content
why: One dash too many makes the network's routes an item of the list, where os-net-config expects a route.
