source: https://github.com/broskos/dell-lab/commit/5bf8fb5
release: train
key: OsNetConfigImpl
kind: NIC layouts
why: Without the line "resources:" the layout's resource is one more parameter.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e site.yaml
site: train
sound:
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
  nics/compute.yaml:
  - old: |
      resources:
    new: ''
