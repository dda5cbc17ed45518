source: https://github.com/redhat-openstack/infrared/commit/a5a9284a39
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
key: NeutronBridgeMappings
kind: bridge mappings
why: Tenant networks are VLANs, and the computes map no physical network, so no port binds there.
