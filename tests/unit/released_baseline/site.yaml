resource_registry:
  OS::TripleO::Services::Tunned: OS::Heat::None
  OS::TripleO::NodeUserData: gone.yaml
  OS::TripleO::Services::Sshd: My::Nothing
parameter_defaults:
  NtpServr: a
  ComputeCount: many
  TimeZone: UTC
  TimeZone: CET
  CloudName: 010
  ComputeServices: [OS::TripleO::Services::Tunedd]
  ComputeParameters: {KernelArg: quiet}
  CephStorageCount: -1
  StorageNetCidr: 172.16.1.0/33
  NeutronNetworkVLANRanges: datacentre:20:10
  ControllerHostnameFormat: ctl
  ControllerCount: 3
  ExtraConfig:
    tripleo::firewall::firewall_rules: {'allow web': {dport: 80}}
parameter_default: {}
