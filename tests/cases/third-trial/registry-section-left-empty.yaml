source: https://github.com/redhat-openstack/infrared/commit/460eb7dd48
release: train
key: resource_registry
kind: section shape
why: The section has no entries, so it is null, and the environment cannot be loaded.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e site.yaml -e dvr.yaml
site: train
sound:
  site.yaml: |
    resource_registry:
      OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
  dvr.yaml: |
    resource_registry:
      OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
    parameter_defaults:
      NeutronEnableDVR: true
fault:
  dvr.yaml:
  - old: |2
        OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
    new: ''
