source: https://github.com/broskos/dell-lab/commit/6b15842
release: train
key: ComputeParameters
kind: repeated key
why: The second role's block was copied with the first role's name, so it replaces that block and the
  second role gets nothing.
args: -r roles_data.yaml -e site.yaml
site: train
sound:
  roles_data.yaml:
  - old: |
      - name: Compute
    new: |
      - name: ComputeFar
        CountDefault: 1
        tags:
        - external_bridge
        networks:
          InternalApi:
            subnet: internal_api_subnet
          Tenant:
            subnet: tenant_subnet
          Storage:
            subnet: storage_subnet
        HostnameFormatDefault: '%stackname%-computefar-%index%'
        RoleParametersDefault:
          FsAioMaxNumber: 1048576
          TunedProfileName: virtual-host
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
        - OS::TripleO::Services::ComputeNeutronOvsAgent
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
        - OS::TripleO::Services::NeutronLinuxbridgeAgent
        - OS::TripleO::Services::NeutronVppAgent
        - OS::TripleO::Services::NovaAZConfig
        - OS::TripleO::Services::NovaCompute
        - OS::TripleO::Services::NovaLibvirt
        - OS::TripleO::Services::NovaLibvirtGuests
        - OS::TripleO::Services::NovaMigrationTarget
        - OS::TripleO::Services::ContainersLogrotateCrond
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
        - OS::TripleO::Services::Tuned
        - OS::TripleO::Services::Vpp
        - OS::TripleO::Services::OVNController
        - OS::TripleO::Services::OVNMetadataAgent
      - name: Compute
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ComputeFarCount: 1
      NovaSchedulerDefaultFilters:
      - AvailabilityZoneFilter
      - ComputeFilter
      - ComputeCapabilitiesFilter
      - ImagePropertiesFilter
      - ServerGroupAntiAffinityFilter
      - ServerGroupAffinityFilter
      - PciPassthroughFilter
      - NUMATopologyFilter
      ComputeParameters:
        KernelArgs: default_hugepagesz=1GB hugepagesz=1G hugepages=64
        NovaComputeCpuDedicatedSet: 4-31
        NovaComputeCpuSharedSet: 2-3
      ComputeFarParameters:
        KernelArgs: default_hugepagesz=1GB hugepagesz=1G hugepages=32
        NovaComputeCpuDedicatedSet: 4-15
        NovaComputeCpuSharedSet: 2-3
fault:
  site.yaml:
  - old: '  ComputeFarParameters:'
    new: '  ComputeParameters:'
