source: https://github.com/broskos/dell-lab/commit/29c49b2
release: train
key: NeutronPhysicalDevMappings
kind: SR-IOV
why: One mapping lacks its colon, so the SR-IOV agent cannot parse the list and exits.
args: -r roles_data.yaml -e $THT/environments/services/neutron-ovs.yaml -e $THT/environments/services/neutron-sriov.yaml
  -e site.yaml
site: train
sound:
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::Vpp
        - OS::TripleO::Services::Zaqar
      - name: Compute
        CountDefault: 1
        tags:
        - external_bridge
        networks:
          InternalApi:
    new: |2
        - OS::TripleO::Services::Vpp
        - OS::TripleO::Services::Zaqar
      - name: ComputeSriov
        CountDefault: 1
        networks:
          InternalApi:
  - old: |2
          Storage:
            subnet: storage_subnet
        HostnameFormatDefault: '%stackname%-novacompute-%index%'
        RoleParametersDefault:
          FsAioMaxNumber: 1048576
          TunedProfileName: virtual-host
        update_serial: 25
        ServicesDefault:
    new: |2
          Storage:
            subnet: storage_subnet
        RoleParametersDefault:
          FsAioMaxNumber: 1048576
          TunedProfileName: cpu-partitioning
        update_serial: 25
        ServicesDefault:
  - old: |2
        - OS::TripleO::Services::MySQLClient
        - OS::TripleO::Services::NeutronBgpVpnBagpipe
        - OS::TripleO::Services::NeutronLinuxbridgeAgent
        - OS::TripleO::Services::NeutronVppAgent
        - OS::TripleO::Services::NovaAZConfig
    new: |2
        - OS::TripleO::Services::MySQLClient
        - OS::TripleO::Services::NeutronBgpVpnBagpipe
        - OS::TripleO::Services::NeutronSriovAgent
        - OS::TripleO::Services::NeutronSriovHostConfig
        - OS::TripleO::Services::NeutronVppAgent
        - OS::TripleO::Services::NovaAZConfig
  - old: |2
        - OS::TripleO::Services::TripleoFirewall
        - OS::TripleO::Services::TripleoPackages
        - OS::TripleO::Services::Tuned
        - OS::TripleO::Services::Vpp
        - OS::TripleO::Services::OVNController
    new: |2
        - OS::TripleO::Services::TripleoFirewall
        - OS::TripleO::Services::TripleoPackages
        - OS::TripleO::Services::Vpp
        - OS::TripleO::Services::OVNController
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ComputeSriovCount: 1
      NeutronNetworkType: vxlan,vlan
      NeutronNetworkVLANRanges: datacentre:100:199,radio:300:399
      ComputeSriovParameters:
        KernelArgs: intel_iommu=on iommu=pt
        IsolCpusList: 2-15
        NeutronPhysicalDevMappings:
        - radio:ens2f0
        - radio:ens2f1
        NovaPCIPassthrough:
        - devname: ens2f0
          physical_network: radio
        - devname: ens2f1
          physical_network: radio
fault:
  site.yaml:
  - old: |2
          - radio:ens2f1
    new: |2
          - radioens2f1
