source: https://github.com/CCI-MOC/rhosp-director-config/commit/b1d06d8
release: train
key: PublicVirtualFixedIPs
kind: networks
why: The fixed address lies in the pool, so a node may be given it first.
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
      PublicVirtualFixedIPs:
      - ip_address: 203.0.113.10
fault:
  site.yaml:
  - old: 203.0.113.10
    new: 203.0.113.23
