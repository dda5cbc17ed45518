source: https://github.com/hjensas/ooo-bp-tripleo-routed-networks-templates-testing/commit/1e3966e
release: train
key: NeutronNetworkType
kind: Neutron values
why: The default backend is now OVN, which in this release has no VXLAN tenant networks.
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
      NeutronNetworkType: geneve
fault:
  site.yaml:
  - old: geneve
    new: vxlan
