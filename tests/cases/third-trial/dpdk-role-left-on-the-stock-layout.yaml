source: https://github.com/krsacme/tht-dpdk/commit/723eaa3
release: train
key: ComputeOvsDpdk
kind: NIC layout
why: Nothing maps the DPDK role's own layout, so it gets the stock one, which has no DPDK port and not
  the bridge that Neutron is given.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e $THT/environments/services/neutron-ovs.yaml -e $THT/environments/services/neutron-ovs-dpdk.yaml -e
  site.yaml
site: train
sound:
  roles_data.yaml:
  - old: |
      - name: Compute
    new: |
      - name: ComputeOvsDpdk
        CountDefault: 1
        networks:
          InternalApi:
            subnet: internal_api_subnet
          Tenant:
            subnet: tenant_subnet
          Storage:
            subnet: storage_subnet
        RoleParametersDefault:
          FsAioMaxNumber: 1048576
          VhostuserSocketGroup: hugetlbfs
          TunedProfileName: cpu-partitioning
          NovaLibvirtRxQueueSize: 1024
          NovaLibvirtTxQueueSize: 1024
        update_serial: 25
        ServicesDefault:
        - OS::TripleO::Services::Aide
        - OS::TripleO::Services::AuditD
        - OS::TripleO::Services::BootParams
        - OS::TripleO::Services::CACerts
        - OS::TripleO::Services::CephClient
        - OS::TripleO::Services::CephExternal
        - OS::TripleO::Services::CertmongerUser
        - OS::TripleO::Services::Collectd
        - OS::TripleO::Services::ComputeCeilometerAgent
        - OS::TripleO::Services::CeilometerAgentIpmi
        - OS::TripleO::Services::ComputeNeutronCorePlugin
        - OS::TripleO::Services::ComputeNeutronL3Agent
        - OS::TripleO::Services::ComputeNeutronMetadataAgent
        - OS::TripleO::Services::ComputeNeutronOvsDpdk
        - OS::TripleO::Services::Docker
        - OS::TripleO::Services::IpaClient
        - OS::TripleO::Services::Ipsec
        - OS::TripleO::Services::Iscsid
        - OS::TripleO::Services::Kernel
        - OS::TripleO::Services::LoginDefs
        - OS::TripleO::Services::MetricsQdr
        - OS::TripleO::Services::Multipathd
        - OS::TripleO::Services::MySQLClient
        - OS::TripleO::Services::NeutronBgpVpnBagpipe
        - OS::TripleO::Services::NovaAZConfig
        - OS::TripleO::Services::NovaCompute
        - OS::TripleO::Services::NovaLibvirt
        - OS::TripleO::Services::NovaLibvirtGuests
        - OS::TripleO::Services::NovaMigrationTarget
        - OS::TripleO::Services::ContainersLogrotateCrond
        - OS::TripleO::Services::OVNController
        - OS::TripleO::Services::OVNMetadataAgent
        - OS::TripleO::Services::OvsDpdkNetcontrold
        - OS::TripleO::Services::Podman
        - OS::TripleO::Services::Rear
        - OS::TripleO::Services::Rhsm
        - OS::TripleO::Services::Rsyslog
        - OS::TripleO::Services::RsyslogSidecar
        - OS::TripleO::Services::Securetty
        - OS::TripleO::Services::Snmp
        - OS::TripleO::Services::Sshd
        - OS::TripleO::Services::Timesync
        - OS::TripleO::Services::Timezone
        - OS::TripleO::Services::TripleoFirewall
        - OS::TripleO::Services::TripleoPackages
      - name: Compute
  nics/controller.yaml:
  - old: |
      outputs:
    new: |2
                    - type: ovs_bridge
                      name: br-fast
                      mtu: 9000
                      use_dhcp: false
                      members:
                      - type: interface
                        name: nic3
                        mtu: 9000
      outputs:
  site.yaml: |
    resource_registry:
      OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
      OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
      OS::TripleO::ComputeOvsDpdk::Net::SoftwareConfig: nics/computeovsdpdk.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
      ComputeCount: 0
      ComputeOvsDpdkCount: 1
      NeutronNetworkType: vlan
      NeutronTunnelTypes: ''
      NeutronNetworkVLANRanges: fast:500:519
      NeutronBridgeMappings: datacentre:br-ex,fast:br-fast
      NeutronOVSFirewallDriver: openvswitch
      ComputeOvsDpdkParameters:
        NeutronBridgeMappings: fast:br-fast
        KernelArgs: default_hugepagesz=1GB hugepagesz=1G hugepages=64 intel_iommu=on iommu=pt isolcpus=2-31
        IsolCpusList: 2-31
        OvsPmdCoreList: 2,3
        OvsDpdkCoreList: 0,1
        OvsDpdkMemoryChannels: '4'
        OvsDpdkSocketMemory: 4096,4096
        NovaComputeCpuDedicatedSet: 4-31
        NovaComputeCpuSharedSet: 0,1
        NovaReservedHostMemory: 4096
fault:
  site.yaml:
  - old: |2
        OS::TripleO::ComputeOvsDpdk::Net::SoftwareConfig: nics/computeovsdpdk.yaml
    new: ''
