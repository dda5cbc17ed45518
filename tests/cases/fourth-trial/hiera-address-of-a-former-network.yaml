source: https://github.com/broskos/dell-lab/commit/435582b
release: train
key: internal_api_edge1
kind: hiera
why: The leaf became a subnet of internal_api, so the look-up of its old network gives an empty address.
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
      ComputeExtraConfig:
        nova::my_ip: "%{hiera('internal_api')}"
fault:
  site.yaml:
  - old: '''internal_api'''
    new: '''internal_api_edge1'''
