# The one finding of some cases in tests/cases/third-trial.
ceph-ansible-variable-as-hiera: ceph-installer warning site.yaml:13:5 CephStorageExtraConfig is for
  Puppet, so Ceph never sees osd_memory_target. Move it to CephAnsibleExtraConfig or CephConfigOverrides.
ceph-short-names-under-ipa: ceph-installer warning roles_data.yaml:45:5 IdM gives the nodes their
  full names, but cephadm is told the short ones. Set CephSpecFqdn to true.
firewall-rule-with-a-stock-title: firewall-rule-form error site.yaml:6:7 TripleO already declares
  the rule 003 accept ssh from any, so Puppet stops. Give yours another name.
gateway-pools-at-the-default-size: ceph-placement-groups warning site.yaml:5:25 With their copies,
  10 pools have 2928 placement groups, but Ceph allows 1500 on 6 OSDs. List the object gateway's pools
  in CephPools with a small pg_num, or add disks.
no-chassis-is-a-gateway: ovn-gateway warning roles_data.yaml:1:3 No role with nodes is an OVN gateway.
  Add enable-chassis-as-gw to OVNCMSOptions in ControllerParameters.
ovn-sriov-on-plain-controllers: ovn-gateway warning roles_data.yaml:24:3 Controller is a gateway,
  and lacks the metadata agent of SR-IOV ports. Add OS::TripleO::Services::OVNMetadataAgent, as ControllerSriov
  does.
sriov-without-iommu: nfv-requirement warning site.yaml:24:5 KernelArgs does not turn on Intel's IOMMU,
  which PCI passthrough needs. Add intel_iommu=on iommu=pt. On AMD, amd_iommu=on says that none is
  needed.
