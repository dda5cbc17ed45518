heat_template_version: rocky
parameters:
  ControlPlaneIp:
    type: string
    default: ''
  ControlPlaneSubnetCidr:
    type: string
    default: ''
  ControlPlaneDefaultRoute:
    type: string
    default: ''
  ControlPlaneStaticRoutes:
    type: json
    default: []
  ControlPlaneMtu:
    type: number
    default: 1500
  DnsServers:
    type: comma_delimited_list
    default: []
  ExternalIpSubnet:
    type: string
    default: ''
  ExternalNetworkVlanID:
    type: number
    default: 11
  ExternalMtu:
    type: number
    default: 1500
  ExternalInterfaceRoutes:
    type: json
    default: []
  InternalApiIpSubnet:
    type: string
    default: ''
  InternalApiNetworkVlanID:
    type: number
    default: 21
  InternalApiMtu:
    type: number
    default: 1500
  InternalApiInterfaceRoutes:
    type: json
    default: []
  StorageIpSubnet:
    type: string
    default: ''
  StorageNetworkVlanID:
    type: number
    default: 31
  StorageMtu:
    type: number
    default: 1500
  StorageInterfaceRoutes:
    type: json
    default: []
  StorageMgmtIpSubnet:
    type: string
    default: ''
  StorageMgmtNetworkVlanID:
    type: number
    default: 41
  StorageMgmtMtu:
    type: number
    default: 1500
  StorageMgmtInterfaceRoutes:
    type: json
    default: []
  TenantIpSubnet:
    type: string
    default: ''
  TenantNetworkVlanID:
    type: number
    default: 51
  TenantMtu:
    type: number
    default: 1500
  TenantInterfaceRoutes:
    type: json
    default: []
  ExternalInterfaceDefaultRoute:
    type: string
    default: 203.0.113.1
resources:
  OsNetConfigImpl:
    type: OS::Heat::SoftwareConfig
    properties:
      group: script
      config:
        str_replace:
          template:
            get_file: /usr/share/openstack-tripleo-heat-templates/network/scripts/run-os-net-config.sh
          params:
            $network_config:
              network_config:
              - type: interface
                name: nic1
                use_dhcp: false
                dns_servers:
                  get_param: DnsServers
                addresses:
                - ip_netmask:
                    list_join:
                    - /
                    - - get_param: ControlPlaneIp
                      - get_param: ControlPlaneSubnetCidr
              - type: ovs_bridge
                name: br-ex
                use_dhcp: false
                members:
                - type: interface
                  name: nic2
                  primary: true
                - type: vlan
                  vlan_id:
                    get_param: ExternalNetworkVlanID
                  addresses:
                  - ip_netmask:
                      get_param: ExternalIpSubnet
                  routes:
                  - default: true
                    next_hop:
                      get_param: ExternalInterfaceDefaultRoute
                - type: vlan
                  vlan_id:
                    get_param: InternalApiNetworkVlanID
                  addresses:
                  - ip_netmask:
                      get_param: InternalApiIpSubnet
                - type: vlan
                  vlan_id:
                    get_param: StorageNetworkVlanID
                  addresses:
                  - ip_netmask:
                      get_param: StorageIpSubnet
                - type: vlan
                  vlan_id:
                    get_param: StorageMgmtNetworkVlanID
                  addresses:
                  - ip_netmask:
                      get_param: StorageMgmtIpSubnet
                - type: vlan
                  vlan_id:
                    get_param: TenantNetworkVlanID
                  addresses:
                  - ip_netmask:
                      get_param: TenantIpSubnet
outputs:
  OS::stack_id:
    value:
      get_resource: OsNetConfigImpl
