description: Controllers and Ceph in a central rack, and compute nodes in two routed leaves
extends: overcloud-ha
release: "17.1"
environments:
  - $templates/environments/cephadm/cephadm.yaml

networks:
  ctlplane:
    cidr: 192.168.24.0/24
    gateway: 192.168.24.1
    leaves:
      leaf1: {cidr: 192.168.25.0/24, gateway: 192.168.25.1}
      leaf2: {cidr: 192.168.26.0/24, gateway: 192.168.26.1}
  External: {vlan: 10, cidr: 198.51.100.0/24, gateway: 198.51.100.1, vip: 198.51.100.5}
  InternalApi:
    vlan: 20
    cidr: 172.17.0.0/24
    gateway: 172.17.0.1
    leaves:
      leaf1: {vlan: 21, cidr: 172.17.1.0/24, gateway: 172.17.1.1}
      leaf2: {vlan: 22, cidr: 172.17.2.0/24, gateway: 172.17.2.1}
  Storage:
    vlan: 30
    cidr: 172.18.0.0/24
    gateway: 172.18.0.1
    mtu: 9000
    leaves:
      leaf1: {vlan: 31, cidr: 172.18.1.0/24, gateway: 172.18.1.1}
      leaf2: {vlan: 32, cidr: 172.18.2.0/24, gateway: 172.18.2.1}
  StorageMgmt: {vlan: 40, cidr: 172.19.0.0/24, mtu: 9000}
  Tenant:
    vlan: 50
    cidr: 172.20.0.0/24
    gateway: 172.20.0.1
    leaves:
      leaf1: {vlan: 51, cidr: 172.20.1.0/24, gateway: 172.20.1.1}
      leaf2: {vlan: 52, cidr: 172.20.2.0/24, gateway: 172.20.2.1}

roles:
  Controller:
    nics:
      - {interface: nic1, networks: [ctlplane]}
      - {bond: [nic2, nic3], mode: 802.3ad, networks: [InternalApi, Storage, StorageMgmt, Tenant]}
      - {interface: nic4, bridge: br-ex, networks: [External]}
    hosts:
      - {name: controller-0, address: 192.168.24.31, addresses: {InternalApi: 172.17.0.11}}
      - {name: controller-1, address: 192.168.24.32, addresses: {InternalApi: 172.17.0.12}}
      - {name: controller-2, address: 192.168.24.33, addresses: {InternalApi: 172.17.0.13}}
  CephStorage:
    count: 3
    nics:
      - {interface: nic1, networks: [ctlplane]}
      - {bond: [nic2, nic3], mode: 802.3ad, networks: [Storage, StorageMgmt]}
  Compute: null
  ComputeLeaf1:
    from: Compute
    leaf: leaf1
    nics:
      - {interface: nic1, networks: [ctlplane]}
      - {bond: [nic2, nic3], mode: 802.3ad, networks: [InternalApi, Storage, Tenant]}
    hosts:
      - {name: leaf1-compute-0}
      - {name: leaf1-compute-1, retired: true}
      - {name: leaf1-compute-2}
  ComputeLeaf2:
    from: ComputeLeaf1
    leaf: leaf2
    count: 2

parameters:
  NtpServer: [ntp.example.org]
  # The leaves have no provider network, so the controllers route to the outside.
  NeutronEnableDVR: false
