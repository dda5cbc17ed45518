source: https://github.com/openstack-archive/tripleo-heat-templates/commit/620852573
release: train
key: bond-data
kind: NIC content
why: The tenant VLAN is indented outside the bridge, and lies on a bond that Open vSwitch owns.
args: -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e site.yaml
site: train
sound:
  nics/compute.yaml:
  - old: |2
                      - type: interface
                        name: nic2
                        primary: true
    new: |2
                      - type: linux_bond
                        name: bond-data
                        bonding_options: mode=active-backup
                        members:
                        - type: interface
                          name: nic2
                          primary: true
                        - type: interface
                          name: nic3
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
                        vlan_id:
                          get_param: TenantNetworkVlanID
                        addresses:
                        - ip_netmask:
                            get_param: TenantIpSubnet
                      - type: vlan
                        vlan_id:
                          get_param: StorageNetworkVlanID
    new: |2
                        vlan_id:
                          get_param: StorageNetworkVlanID
  - old: |2
                            get_param: StorageIpSubnet
      outputs:
    new: |2
                            get_param: StorageIpSubnet
                    - type: vlan
                      vlan_id:
                        get_param: TenantNetworkVlanID
                      addresses:
                      - ip_netmask:
                          get_param: TenantIpSubnet
                      device: bond-data
      outputs:
