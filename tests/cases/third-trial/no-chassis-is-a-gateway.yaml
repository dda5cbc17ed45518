source: https://github.com/openstack-k8s-operators/install_yamls/commit/347a3df
release: wallaby
key: enable-chassis-as-gw
kind: OVN
why: No role is marked as an OVN gateway, and 17.1 places the routers' external ports only on nodes that
  are.
args: --templates -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e site.yaml
site: wallaby
sound: {}
fault:
  roles_data.yaml:
  - old: |2
        RoleParametersDefault:
          OVNCMSOptions: enable-chassis-as-gw
    new: ''
