source: https://github.com/broskos/dell-lab/commit/1f1e2d1
release: train
key: primary
kind: NIC content
why: os-net-config takes one primary member in a bridge.
args: -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e site.yaml
site: train
sound:
  nics/controller.yaml:
  - old: |2
                        - default: true
                          next_hop:
                            get_param: ExternalInterfaceDefaultRoute
    new: |2
                          list_concat_unique:
                          - get_param: ExternalInterfaceRoutes
                          - - default: true
                              next_hop:
                                get_param: ExternalInterfaceDefaultRoute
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
                        primary: true
                      - type: vlan
    new: |2
                        primary: true
                      - type: interface
                        name: nic3
                        primary: true
                      - type: vlan
