resource_registry:
  OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
  OS::TripleO::ComputeOvsDpdk::Net::SoftwareConfig: nics/computeovsdpdk.yaml
parameter_defaults:
  NtpServer:
  - ntp.example.org
  DnsServers:
  - 192.0.2.53
  ControllerCount: 1
  ComputeOvsDpdkCount: 1
  NeutronGlobalPhysnetMtu: 9000
  NeutronNetworkType: vlan
  NeutronNetworkVLANRanges: fast:200:299
  NeutronBridgeMappings: datacentre:br-ex,fast:br-fast
  ComputeOvsDpdkParameters:
    NeutronBridgeMappings: fast:br-fast
    KernelArgs: default_hugepagesz=1GB hugepagesz=1G hugepages=48 intel_iommu=on iommu=pt isolcpus=2-15,18-31
    IsolCpusList: 2-15,18-31
    OvsPmdCoreList: 2,18
    OvsDpdkCoreList: 0,16
    OvsDpdkSocketMemory: '4096'
    OvsDpdkMemoryChannels: '4'
    NovaComputeCpuDedicatedSet:
    - 3-15
    - 19-31
    NovaComputeCpuSharedSet:
    - '1'
    - '17'
