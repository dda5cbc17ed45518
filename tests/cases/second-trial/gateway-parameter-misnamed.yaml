source: https://github.com/broskos/dell-lab/commit/0d770e9
release: train
key: ExternalDefaultRoute
kind: NIC content
why: The layout reads a parameter that it does not declare.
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
  nics/controller.yaml:
  - old: |2
                                get_param: ExternalInterfaceDefaultRoute
    new: |2
                                get_param: ExternalDefaultRoute
