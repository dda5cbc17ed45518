source: https://github.com/rh-nfv-int/osp-dev-lab-tht/commit/08be115
release: train
key: OVNMetadataAgent
kind: roles
why: OVN serves SR-IOV ports from the gateway nodes, and the plain controller role has no metadata agent
  for them.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e $THT/environments/services/neutron-ovn-sriov.yaml -e site.yaml
site: train
sound:
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::NeutronBgpVpnBagpipe
    new: |2
        - OS::TripleO::Services::NeutronBgpVpnBagpipe
        - OS::TripleO::Services::NeutronSriovAgent
  - old: |2
        - OS::TripleO::Services::OVNDBs
    new: |2
        - OS::TripleO::Services::OVNDBs
        - OS::TripleO::Services::OVNMetadataAgent
  nics/compute.yaml:
  - old: |
      outputs:
    new: |2
                    - type: sriov_pf
                      name: ens4f0
                      numvfs: 8
                      use_dhcp: false
                    - type: sriov_pf
                      name: ens4f1
                      numvfs: 8
                      use_dhcp: false
      outputs:
  site.yaml: |
    resource_registry:
      OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
      OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
      NovaSchedulerDefaultFilters:
      - AvailabilityZoneFilter
      - ComputeFilter
      - ComputeCapabilitiesFilter
      - ImagePropertiesFilter
      - ServerGroupAntiAffinityFilter
      - ServerGroupAffinityFilter
      - PciPassthroughFilter
      - NUMATopologyFilter
      NeutronNetworkVLANRanges: datacentre:100:199,north:200:299,south:300:399
      ComputeParameters:
        KernelArgs: intel_iommu=on iommu=pt
        NeutronPhysicalDevMappings:
        - north:ens4f0
        - south:ens4f1
        NovaPCIPassthrough:
        - devname: ens4f0
          physical_network: north
        - devname: ens4f1
          physical_network: south
      NeutronNetworkType: geneve
      ControllerParameters:
        NeutronBridgeMappings: datacentre:br-ex,north:br-ex-north,south:br-ex-south
  nics/controller.yaml:
  - old: |
      outputs:
    new: |2
                    - type: ovs_bridge
                      name: br-ex-north
                      use_dhcp: false
                      members:
                      - type: interface
                        name: nic3
                    - type: ovs_bridge
                      name: br-ex-south
                      use_dhcp: false
                      members:
                      - type: interface
                        name: nic4
      outputs:
fault:
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::OVNDBs
        - OS::TripleO::Services::OVNMetadataAgent
    new: |2
        - OS::TripleO::Services::OVNDBs
