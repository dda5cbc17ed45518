source: https://github.com/CCI-MOC/rhosp-director-config/commit/1c181fb
release: train
key: nic1
kind: NIC layout
why: The provisioning interface takes a default route from its lease, which competes with the one on the
  external network.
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
  nics/controller.yaml:
  - old: |2
                      use_dhcp: false
                      dns_servers:
                        get_param: DnsServers
                      addresses:
                      - ip_netmask:
                          list_join:
                          - /
                          - - get_param: ControlPlaneIp
                            - get_param: ControlPlaneSubnetCidr
    new: |2
                      use_dhcp: true
                      defroute: false
fault:
  nics/controller.yaml:
  - old: |2
                      defroute: false
    new: ''
