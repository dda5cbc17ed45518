source: https://github.com/redhat-openstack/infrared/commit/c23a28252c
release: wallaby
key: route
kind: NIC content (.j2)
why: The layout adds a route to 0.0.0.0/0 on the control plane, and the external network's routes already
  hold the default.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e site.yaml
site: wallaby
fault:
  nics/controller.j2:
  - old: |2
        routes: {{ ctlplane_host_routes }}
    new: |2
        routes:
        - ip_netmask: 0.0.0.0/0
          next_hop: {{ ctlplane_gateway_ip }}
