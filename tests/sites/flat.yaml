# Each kind of NIC, a default layout, and a host that has been retired.
extends: overcloud-minimal
environments:
  - $templates/environments/services/neutron-ovn-dpdk.yaml
  - $templates/environments/services/neutron-ovn-sriov.yaml
networks:
  ctlplane: {cidr: 192.168.24.0/24, gateway: 192.168.24.1, vip: 192.168.24.40}
  External: {vlan: 10, cidr: 198.51.100.0/24, gateway: 198.51.100.1, vip: 198.51.100.5}
  InternalApi: {vlan: 20, cidr: 172.16.2.0/24, mtu: 9000, vip: 172.16.2.5}
  Tenant: {vlan: 50, cidr: 172.16.0.0/24}
  Backup:
    cidr: 172.16.9.0/24
    gateway: 172.16.9.1
    routes: [{destination: 10.9.0.0/16}]
roles:
  Controller:
    add: [OVNMetadataAgent]
    hosts:
      - name: controller-0
        address: 192.168.24.41
        addresses: {External: 198.51.100.11, InternalApi: 172.16.2.11, Tenant: 172.16.0.11}
  Compute: null
  ComputeOvsDpdkSriov:
    parameters:
      KernelArgs: default_hugepagesz=1GB hugepagesz=1G hugepages=32 iommu=pt intel_iommu=on isolcpus=2-15
      IsolCpusList: 2-15
      OvsPmdCoreList: 2,3
      OvsDpdkSocketMemory: "4096"
      NovaComputeCpuDedicatedSet: [4-15]
      NovaComputeCpuSharedSet: [0-1]
    nics:
      - {interface: nic1, networks: [ctlplane]}
      - {bond: [nic2, nic3], mode: balance-slb, bridge: br-ex, networks: [InternalApi]}
      - {bond: [nic4, nic5], mode: 802.3ad, options: lacp_rate=fast, networks: [Backup]}
      - {dpdk: [nic6, nic7], rx_queues: 2, networks: [Tenant]}
      - {sriov: nic8, vfs: 4}
    hosts:
      - {name: compute-0, address: 192.168.24.51, addresses: {InternalApi: 172.16.2.21}}
      - {name: compute-1, retired: true}
      - {name: compute-2, address: 192.168.24.53, addresses: {Backup: 172.16.9.23}}
