source: https://github.com/broskos/dell-lab/commit/174010b
release: train
key: NovaPCIPassthrough
kind: SR-IOV
why: One device is listed for two physical networks, and the device that Neutron maps to the second is
  never offered to Nova.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e $THT/environments/services/neutron-ovs.yaml -e $THT/environments/services/neutron-sriov.yaml -e site.yaml
site: train
sound:
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::NeutronBgpVpnBagpipe
    new: |2
        - OS::TripleO::Services::NeutronBgpVpnBagpipe
        - OS::TripleO::Services::NeutronSriovAgent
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
fault:
  site.yaml:
  - old: 'devname: ens4f1'
    new: 'devname: ens4f0'
