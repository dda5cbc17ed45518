# The one finding of some cases in tests/cases.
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
deployed-networks-with-a-stale-prefix: stale-networks warning networks-deployed.yaml:87:19 External has
  "203.0.113.0/25" here, but 203.0.113.0/24 in the network data. Provision the networks again, or
  correct the network data.
hiera-address-of-a-former-network: stray-lookup warning site.yaml:10:18 Hiera has no key internal_api_edge1,
  so this lookup gives an empty text. Look up internal_api.
ipv6-subnet-without-the-flag: 'unprovisionable-network warning network_data.yaml:17:20 StorageMgmt has
  only IPv6, but `ceph deploy` looks for its IPv4 range. Set ipv6: true on the network.'
port-map-key-in-capitals: node-without-port error site.yaml:27:5 DeployedServerPortMap is searched in
  lower case, so this port is never found. Write hv0-ctlplane.
public-endpoint-on-the-plain-port: endpoint-map warning endpoints.yaml:5:49 ZaqarWebSocketPublic has
  the plain port, but with TLS HAProxy listens on 3000. Write 3000.
swift-on-an-ungrown-volume: swift-without-space warning baremetal.yaml:19:22 Swift on Controller keeps
  its objects in /srv, which is left at some 50 MB. Give /srv a share here, such as /srv=10%.
