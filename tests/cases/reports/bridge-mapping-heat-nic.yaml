source: https://github.com/rh-nfv-int/osp-dev-lab-tht/pull/3
release: train
key: br-tenant
kind: bridge mapping against NIC
why: NeutronBridgeMappings names br-tenant, but the NIC layouts call that bridge br-offload.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e network.yaml
  -e site.yaml
site: train
sound:
  network.yaml: |
    resource_registry:
      OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
      OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
    parameter_defaults:
      DnsServers:
      - 192.0.2.53
      NeutronBridgeMappings: datacentre:br-ex,fast:br-tenant
      NeutronNetworkVLANRanges: datacentre:100:199,fast:200:299
  network_data.yaml: |
    - name: Storage
      name_lower: storage
      vip: true
      vlan: 30
      ip_subnet: 198.51.100.0/26
      allocation_pools:
      - start: 198.51.100.10
        end: 198.51.100.40
    - name: StorageMgmt
      name_lower: storage_mgmt
      vip: true
      vlan: 40
      ip_subnet: 198.51.100.64/26
      allocation_pools:
      - start: 198.51.100.74
        end: 198.51.100.104
    - name: InternalApi
      name_lower: internal_api
      vip: true
      vlan: 20
      ip_subnet: 198.51.100.128/26
      allocation_pools:
      - start: 198.51.100.138
        end: 198.51.100.168
    - name: Tenant
      name_lower: tenant
      vip: false
      vlan: 50
      ip_subnet: 198.51.100.192/26
      allocation_pools:
      - start: 198.51.100.202
        end: 198.51.100.232
    - name: External
      name_lower: external
      vip: true
      vlan: 10
      ip_subnet: 203.0.113.0/26
      allocation_pools:
      - start: 203.0.113.10
        end: 203.0.113.40
      gateway_ip: 203.0.113.1
  nics/compute.yaml: |
    heat_template_version: queens
    parameters:
      ControlPlaneIp:
        type: string
        default: ''
      ControlPlaneSubnetCidr:
        type: string
        default: '24'
      ControlPlaneDefaultRoute:
        type: string
        default: ''
      DnsServers:
        type: comma_delimited_list
        default: []
      ControlPlaneStaticRoutes:
        type: json
        default: []
      ControlPlaneMtu:
        type: number
        default: 1500
      InternalApiIpSubnet:
        type: string
        default: ''
      InternalApiNetworkVlanID:
        type: number
        default: 20
      InternalApiInterfaceRoutes:
        type: json
        default: []
      InternalApiMtu:
        type: number
        default: 1500
      StorageIpSubnet:
        type: string
        default: ''
      StorageNetworkVlanID:
        type: number
        default: 30
      StorageInterfaceRoutes:
        type: json
        default: []
      StorageMtu:
        type: number
        default: 1500
      TenantIpSubnet:
        type: string
        default: ''
      TenantNetworkVlanID:
        type: number
        default: 50
      TenantInterfaceRoutes:
        type: json
        default: []
      TenantMtu:
        type: number
        default: 1500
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
                    routes:
                    - default: true
                      next_hop:
                        get_param: ControlPlaneDefaultRoute
                  - type: ovs_bridge
                    name: br-ex
                    use_dhcp: false
                    members:
                    - type: interface
                      name: nic2
                      primary: true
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
                        get_param: TenantNetworkVlanID
                      addresses:
                      - ip_netmask:
                          get_param: TenantIpSubnet
                  - type: ovs_bridge
                    name: br-tenant
                    use_dhcp: false
                    members:
                    - type: interface
                      name: nic3
    outputs:
      OS::stack_id:
        value:
          get_resource: OsNetConfigImpl
  nics/controller.yaml:
  - old: |
      heat_template_version: rocky
      parameters:
    new: |
      heat_template_version: queens
      parameters:
  - old: |2
          type: string
          default: ''
        ControlPlaneDefaultRoute:
    new: |2
          type: string
          default: '24'
        ControlPlaneDefaultRoute:
  - old: |2
          default: ''
        ControlPlaneStaticRoutes:
    new: |2
          default: ''
        DnsServers:
          type: comma_delimited_list
          default: []
        ControlPlaneStaticRoutes:
  - old: |2
          default: 1500
        DnsServers:
          type: comma_delimited_list
          default: []
        ExternalIpSubnet:
    new: |2
          default: 1500
        ExternalIpSubnet:
  - old: |2
          type: number
          default: 11
        ExternalMtu:
    new: |2
          type: number
          default: 10
        ExternalInterfaceRoutes:
          type: json
          default: []
        ExternalMtu:
  - old: |2
          default: 1500
        ExternalInterfaceRoutes:
          type: json
          default: []
        InternalApiIpSubnet:
    new: |2
          default: 1500
        InternalApiIpSubnet:
  - old: |2
          type: number
          default: 21
        InternalApiMtu:
    new: |2
          type: number
          default: 20
        InternalApiInterfaceRoutes:
          type: json
          default: []
        InternalApiMtu:
  - old: |2
          default: 1500
        InternalApiInterfaceRoutes:
          type: json
          default: []
        StorageIpSubnet:
    new: |2
          default: 1500
        StorageIpSubnet:
  - old: |2
          type: number
          default: 31
        StorageMtu:
    new: |2
          type: number
          default: 30
        StorageInterfaceRoutes:
          type: json
          default: []
        StorageMtu:
  - old: |2
          default: 1500
        StorageInterfaceRoutes:
          type: json
          default: []
        StorageMgmtIpSubnet:
    new: |2
          default: 1500
        StorageMgmtIpSubnet:
  - old: |2
          type: number
          default: 41
        StorageMgmtMtu:
    new: |2
          type: number
          default: 40
        StorageMgmtInterfaceRoutes:
          type: json
          default: []
        StorageMgmtMtu:
  - old: |2
          default: 1500
        StorageMgmtInterfaceRoutes:
          type: json
          default: []
        TenantIpSubnet:
    new: |2
          default: 1500
        TenantIpSubnet:
  - old: |2
          type: number
          default: 51
        TenantMtu:
    new: |2
          type: number
          default: 50
        TenantInterfaceRoutes:
          type: json
          default: []
        TenantMtu:
  - old: |2
          default: 1500
        TenantInterfaceRoutes:
          type: json
          default: []
        ExternalInterfaceDefaultRoute:
    new: |2
          default: 1500
        ExternalInterfaceDefaultRoute:
  - old: |2
                            get_param: TenantIpSubnet
      outputs:
    new: |2
                            get_param: TenantIpSubnet
                    - type: ovs_bridge
                      name: br-tenant
                      use_dhcp: false
                      members:
                      - type: interface
                        name: nic3
      outputs:
  roles_data.yaml:
  - old: |2
        HostnameFormatDefault: '%stackname%-controller-%index%'
        RoleParametersDefault:
          OVNCMSOptions: enable-chassis-as-gw
        update_serial: 1
    new: |2
        HostnameFormatDefault: '%stackname%-controller-%index%'
        uses_deprecated_params: true
        deprecated_param_extraconfig: controllerExtraConfig
        deprecated_param_flavor: OvercloudControlFlavor
        deprecated_param_image: controllerImage
        deprecated_nic_config_name: controller.yaml
        update_serial: 1
  - old: |2
        - OS::TripleO::Services::CephMon
        - OS::TripleO::Services::CephNfs
        - OS::TripleO::Services::CephRbdMirror
    new: |2
        - OS::TripleO::Services::CephMon
        - OS::TripleO::Services::CephRbdMirror
  - old: |2
        - OS::TripleO::Services::ManilaBackendNetapp
        - OS::TripleO::Services::ManilaBackendPowerMax
        - OS::TripleO::Services::ManilaBackendUnity
    new: |2
        - OS::TripleO::Services::ManilaBackendNetapp
        - OS::TripleO::Services::ManilaBackendUnity
  - old: |2
        RoleParametersDefault:
          FsAioMaxNumber: 1048576
          TunedProfileName: virtual-host
        update_serial: 25
    new: |2
        RoleParametersDefault:
          TunedProfileName: virtual-host
        uses_deprecated_params: true
        deprecated_param_image: NovaImage
        deprecated_param_extraconfig: NovaComputeExtraConfig
        deprecated_param_metadata: NovaComputeServerMetadata
        deprecated_param_scheduler_hints: NovaComputeSchedulerHints
        deprecated_param_ips: NovaComputeIPs
        deprecated_server_resource_name: NovaCompute
        deprecated_nic_config_name: compute.yaml
        update_serial: 25
  - old: |2
        - OS::TripleO::Services::ComputeCeilometerAgent
        - OS::TripleO::Services::CeilometerAgentIpmi
        - OS::TripleO::Services::ComputeNeutronCorePlugin
    new: |2
        - OS::TripleO::Services::ComputeCeilometerAgent
        - OS::TripleO::Services::ComputeNeutronCorePlugin
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ControllerCount: 1
      ComputeCount: 1
fault:
  nics/compute.yaml:
  - old: |2
                      name: br-tenant
    new: |2
                      name: br-offload
  nics/controller.yaml:
  - old: |2
                      name: br-tenant
    new: |2
                      name: br-offload
