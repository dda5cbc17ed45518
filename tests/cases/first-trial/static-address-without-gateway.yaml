source: https://github.com/CCI-MOC/rhosp-director-config/commit/302e014
release: train
key: route
kind: NIC content
why: The computes moved from DHCP to a fixed address, and nothing gives them a default route any more.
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
      ControllerCount: 1
      ComputeCount: 1
fault:
  nics/compute.yaml:
  - old: |2
                      dns_servers:
                        get_param: DnsServers
    new: ''
  - old: |2
                      routes:
                      - default: true
                        next_hop:
                          get_param: ControlPlaneDefaultRoute
    new: ''
