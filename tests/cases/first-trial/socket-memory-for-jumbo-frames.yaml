source: https://github.com/krsacme/tht-dpdk/commit/4b31dc7
release: train
key: OvsDpdkSocketMemory
kind: DPDK memory
why: A pool of buffers for an MTU of 9000 needs about 3 GB, so the DPDK port cannot start with 1024
  MB.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e $THT/environments/services/neutron-ovs.yaml -e $THT/environments/services/neutron-ovs-dpdk.yaml
  -e site.yaml
site: train
sound:
  nics/controller.yaml:
  - old: |2
                            get_param: TenantIpSubnet
      outputs:
    new: |2
                            get_param: TenantIpSubnet
                    - type: ovs_bridge
                      name: br-fast
                      mtu: 9000
                      use_dhcp: false
                      members:
                      - type: interface
                        name: nic3
                        mtu: 9000
                        primary: true
      outputs:
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::Zaqar
      - name: Compute
        CountDefault: 1
        tags:
        - external_bridge
        networks:
    new: |2
        - OS::TripleO::Services::Zaqar
      - name: ComputeOvsDpdk
        CountDefault: 1
        networks:
  - old: |2
            subnet: storage_subnet
        HostnameFormatDefault: '%stackname%-novacompute-%index%'
        RoleParametersDefault:
          FsAioMaxNumber: 1048576
          TunedProfileName: virtual-host
        update_serial: 25
    new: |2
            subnet: storage_subnet
        RoleParametersDefault:
          FsAioMaxNumber: 1048576
          VhostuserSocketGroup: hugetlbfs
          TunedProfileName: cpu-partitioning
          NovaLibvirtRxQueueSize: 1024
          NovaLibvirtTxQueueSize: 1024
        update_serial: 25
  - old: |2
        - OS::TripleO::Services::ComputeNeutronMetadataAgent
        - OS::TripleO::Services::ComputeNeutronOvsAgent
        - OS::TripleO::Services::Docker
    new: |2
        - OS::TripleO::Services::ComputeNeutronMetadataAgent
        - OS::TripleO::Services::ComputeNeutronOvsDpdk
        - OS::TripleO::Services::Docker
  - old: |2
        - OS::TripleO::Services::NeutronBgpVpnBagpipe
        - OS::TripleO::Services::NeutronLinuxbridgeAgent
        - OS::TripleO::Services::NeutronVppAgent
        - OS::TripleO::Services::NovaAZConfig
    new: |2
        - OS::TripleO::Services::NeutronBgpVpnBagpipe
        - OS::TripleO::Services::NovaAZConfig
  - old: |2
        - OS::TripleO::Services::ContainersLogrotateCrond
        - OS::TripleO::Services::Podman
    new: |2
        - OS::TripleO::Services::ContainersLogrotateCrond
        - OS::TripleO::Services::OVNController
        - OS::TripleO::Services::OVNMetadataAgent
        - OS::TripleO::Services::OvsDpdkNetcontrold
        - OS::TripleO::Services::Podman
  - old: |2
        - OS::TripleO::Services::TripleoPackages
        - OS::TripleO::Services::Tuned
        - OS::TripleO::Services::Vpp
        - OS::TripleO::Services::OVNController
        - OS::TripleO::Services::OVNMetadataAgent
    new: |2
        - OS::TripleO::Services::TripleoPackages
  site.yaml: |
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
fault:
  site.yaml:
  - old: |2
          OvsDpdkSocketMemory: '4096'
    new: |2
          OvsDpdkSocketMemory: '1024'
