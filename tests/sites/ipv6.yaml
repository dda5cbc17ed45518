# IPv6 beside an IPv4 control plane, on nodes that already run.
extends: overcloud-minimal
provisioning: preprovisioned
networks:
  ctlplane: {cidr: 192.168.24.0/24, gateway: 192.168.24.1, name_servers: [192.168.24.1]}
  External: {vlan: 10, cidr: "2001:db8:10::/64", gateway: "2001:db8:10::1", vip: "2001:db8:10::5"}
  InternalApi:
    vlan: 20
    cidr: "fd00:20::/64"
    gateway: "fd00:20::1"
    leaves:
      leaf1: {vlan: 21, cidr: "fd00:21::/64", gateway: "fd00:21::1"}
  Storage: {vlan: 30, cidr: "fd00:30::/64"}
  Tenant: {vlan: 50, cidr: 172.16.0.0/24}
roles:
  Controller:
    hosts:
      - name: controller-0
        address: 192.168.24.41
        addresses: {External: "2001:db8:10::11", InternalApi: "fd00:20::11"}
  Compute:
    leaf: leaf1
    hosts:
      - {name: compute-0, address: 192.168.24.51, addresses: {InternalApi: "fd00:21::21"}}
