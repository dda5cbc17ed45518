source: https://github.com/broskos/dell-lab/commit/d9f9201
release: train
key: NeutronNetworkVLANRanges
kind: SR-IOV
why: The range keeps an old name of the physical network, so no VLAN network can be made on the one that
  the devices are mapped to.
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
      - PciPassthroughFilter
      - NUMATopologyFilter
      NeutronNetworkVLANRanges:
      - datacentre:100:199
      - sriov1:200:299
      ComputeParameters:
        KernelArgs: intel_iommu=on iommu=pt
        NeutronPhysicalDevMappings:
        - sriov1:ens4f0
        NovaPCIPassthrough:
        - devname: ens4f0
          physical_network: sriov1
fault:
  site.yaml:
  - old: sriov1:200
    new: sriov-1:200
