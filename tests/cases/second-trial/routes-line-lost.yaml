source: https://github.com/broskos/dell-lab/commit/65edac0
release: train
key: list_concat_unique
kind: NIC content
why: With the line "routes:" gone, the function under it is a key of the address.
args: -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e site.yaml
site: train
sound:
  nics/compute.yaml:
  - old: |2
                      - default: true
                        next_hop:
                          get_param: ControlPlaneDefaultRoute
    new: |2
                        list_concat_unique:
                        - get_param: ControlPlaneStaticRoutes
                        - - default: true
                            next_hop:
                              get_param: ControlPlaneDefaultRoute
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
                      routes:
    new: ''
