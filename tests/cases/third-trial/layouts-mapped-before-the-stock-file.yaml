source: https://github.com/hjensas/ooo-bp-tripleo-routed-networks-templates-testing/commit/6ff2cc8
release: train
key: Net::SoftwareConfig
kind: order
why: The stock network environment comes later and maps every role back to its single-NIC layout.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e nodes.yaml
  -e $THT/environments/network-environment.yaml -e site.yaml
site: train
sound:
  nodes.yaml: |
    parameter_defaults:
      ControllerCount: 1
      ComputeCount: 2
  site.yaml: |
    resource_registry:
      OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
      OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
fault:
  nodes.yaml:
  - old: |
      parameter_defaults:
    new: |
      resource_registry:
        OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
        OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
      parameter_defaults:
  site.yaml:
  - old: |
      resource_registry:
        OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
        OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
    new: ''
