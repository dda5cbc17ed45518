source: https://github.com/cjeanner/tripleo-lab/commit/80e3867
release: wallaby
key: default_route_network
kind: baremetal file
why: The external network has another lower name here, so default_route_network matches nothing and
  the controllers get no default route.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e site.yaml
site: wallaby
sound:
  baremetal.yaml:
  - old: |2
          - network: external
    new: |2
          - network: external_cloud_1
  - old: |2
            - external
    new: |2
            - external_cloud_1
  network_data.yaml:
  - old: |
      - name: External
        name_lower: external
        vip: true
        subnets:
          external_subnet:
            vlan: 11
    new: |
      - name: External
        name_lower: external_cloud_1
        vip: true
        subnets:
          external_cloud_1_subnet:
            vlan: 11
  - old: |2
            gateway_ip: 203.0.113.1
    new: |2
            gateway_ip: 203.0.113.1
        service_net_map_replace: external
  nics/controller.j2:
  - old: |2
          vlan_id: {{ external_vlan_id }}
    new: |2
          vlan_id: {{ external_cloud_1_vlan_id }}
  - old: |2
          - ip_netmask: {{ external_ip }}/{{ external_cidr }}
          routes: {{ external_host_routes }}
    new: |2
          - ip_netmask: {{ external_cloud_1_ip }}/{{ external_cloud_1_cidr }}
          routes: {{ external_cloud_1_host_routes }}
  roles_data.yaml:
  - old: |2
            subnet: external_subnet
    new: |2
            subnet: external_cloud_1_subnet
  vip_data.yaml:
  - old: |
      - network: external
    new: |
      - network: external_cloud_1
fault:
  baremetal.yaml:
  - old: |2
            - external_cloud_1
    new: |2
            - external
