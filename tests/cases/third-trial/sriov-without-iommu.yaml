source: https://github.com/openstack-k8s-operators/osp-director-dev-tools/commit/0236741
release: train
key: iommu
kind: SR-IOV
why: The role hands virtual functions to guests, and its kernel boots without the IOMMU.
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
  - old: |2
          KernelArgs: intel_iommu=on iommu=pt
    new: ''
