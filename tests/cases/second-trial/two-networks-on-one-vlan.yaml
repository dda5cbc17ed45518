source: https://github.com/broskos/dell-lab/commit/e05ce50
release: train
key: '121'
kind: network data
why: In one leaf two networks were given the same VLAN, so a node has one VLAN interface for both.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e site.yaml
site: train
sound:
  network_data.yaml:
  - old: |2
          end: 10.31.0.99
      - name: StorageMgmt
    new: |2
          end: 10.31.0.99
        gateway_ip: 10.31.0.1
        routes:
        - destination: 10.31.1.0/24
          nexthop: 10.31.0.1
        subnets:
          storage_leaf1:
            vlan: 131
            ip_subnet: 10.31.1.0/24
            allocation_pools:
            - start: 10.31.1.20
              end: 10.31.1.99
            gateway_ip: 10.31.1.1
            routes:
            - destination: 10.31.0.0/24
              nexthop: 10.31.1.1
      - name: StorageMgmt
  - old: |2
          end: 10.21.0.99
      - name: Tenant
    new: |2
          end: 10.21.0.99
        gateway_ip: 10.21.0.1
        routes:
        - destination: 10.21.1.0/24
          nexthop: 10.21.0.1
        subnets:
          internal_api_leaf1:
            vlan: 121
            ip_subnet: 10.21.1.0/24
            allocation_pools:
            - start: 10.21.1.20
              end: 10.21.1.99
            gateway_ip: 10.21.1.1
            routes:
            - destination: 10.21.0.0/24
              nexthop: 10.21.1.1
      - name: Tenant
  - old: |2
          end: 10.51.0.99
      - name: External
    new: |2
          end: 10.51.0.99
        gateway_ip: 10.51.0.1
        routes:
        - destination: 10.51.1.0/24
          nexthop: 10.51.0.1
        subnets:
          tenant_leaf1:
            vlan: 151
            ip_subnet: 10.51.1.0/24
            allocation_pools:
            - start: 10.51.1.20
              end: 10.51.1.99
            gateway_ip: 10.51.1.1
            routes:
            - destination: 10.51.0.0/24
              nexthop: 10.51.1.1
      - name: External
  nics/compute.yaml:
  - old: |2
                            get_param: InternalApiIpSubnet
                      - type: vlan
    new: |2
                            get_param: InternalApiIpSubnet
                        routes:
                          get_param: InternalApiInterfaceRoutes
                      - type: vlan
  - old: |2
                            get_param: TenantIpSubnet
                      - type: vlan
    new: |2
                            get_param: TenantIpSubnet
                        routes:
                          get_param: TenantInterfaceRoutes
                      - type: vlan
  - old: |2
                            get_param: StorageIpSubnet
      outputs:
    new: |2
                            get_param: StorageIpSubnet
                        routes:
                          get_param: StorageInterfaceRoutes
      outputs:
  nics/controller.yaml:
  - old: |2
                        routes:
                        - default: true
                          next_hop:
                            get_param: ExternalInterfaceDefaultRoute
                      - type: vlan
    new: |2
                        routes:
                          list_concat_unique:
                          - get_param: ExternalInterfaceRoutes
                          - - default: true
                              next_hop:
                                get_param: ExternalInterfaceDefaultRoute
                      - type: vlan
  - old: |2
                            get_param: InternalApiIpSubnet
                      - type: vlan
    new: |2
                            get_param: InternalApiIpSubnet
                        routes:
                          get_param: InternalApiInterfaceRoutes
                      - type: vlan
  - old: |2
                            get_param: StorageIpSubnet
                      - type: vlan
    new: |2
                            get_param: StorageIpSubnet
                        routes:
                          get_param: StorageInterfaceRoutes
                      - type: vlan
  - old: |2
                            get_param: StorageMgmtIpSubnet
                      - type: vlan
    new: |2
                            get_param: StorageMgmtIpSubnet
                        routes:
                          get_param: StorageMgmtInterfaceRoutes
                      - type: vlan
  - old: |2
                            get_param: TenantIpSubnet
      outputs:
    new: |2
                            get_param: TenantIpSubnet
                        routes:
                          get_param: TenantInterfaceRoutes
      outputs:
  roles_data.yaml:
  - old: |2
          InternalApi:
            subnet: internal_api_subnet
          Tenant:
            subnet: tenant_subnet
          Storage:
            subnet: storage_subnet
        HostnameFormatDefault: '%stackname%-novacompute-%index%'
    new: |2
          InternalApi:
            subnet: internal_api_leaf1
          Tenant:
            subnet: tenant_leaf1
          Storage:
            subnet: storage_leaf1
        HostnameFormatDefault: '%stackname%-novacompute-%index%'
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
  network_data.yaml:
  - old: |2
            vlan: 131
    new: |2
            vlan: 121
