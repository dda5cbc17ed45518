source: https://github.com/openstack-archive/tripleo-heat-templates/commit/066fd3a36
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
key: 0.0.0.0/0
kind: NIC content
why: A route to 0.0.0.0/0 cannot go through an IPv6 next hop, so the controllers get no default route.
