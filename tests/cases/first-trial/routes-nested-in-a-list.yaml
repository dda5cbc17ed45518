source: https://github.com/openstack-archive/tripleo-heat-templates/commit/bee73a876
release: train
key: routes
kind: NIC content
why: One dash too many makes the network's routes an item of the list, where os-net-config expects a
  route.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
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
                          - get_param: ExternalInterfaceRoutes
                          - - default: true
    new: |2
                          - - get_param: ExternalInterfaceRoutes
                            - default: true
