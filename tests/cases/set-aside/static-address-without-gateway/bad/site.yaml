resource_registry:
  OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
  OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
parameter_defaults:
  NtpServer:
  - ntp.example.org
  DnsServers:
  - 192.0.2.53
  ControllerCount: 1
  ComputeCount: 1
