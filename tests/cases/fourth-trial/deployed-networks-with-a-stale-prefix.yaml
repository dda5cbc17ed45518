source: https://github.com/naved001/esi-pilot/commit/0960902
release: wallaby
key: 203.0.113.0/25
kind: networks
why: The file of deployed networks keeps a prefix that the network's definition no longer has.
args: -r roles_data.yaml -n network_data.yaml -e networks-deployed.yaml -e site.yaml
site: wallaby
sound:
  networks-deployed.yaml: |
    resource_registry:
      OS::TripleO::Network: /usr/share/openstack-tripleo-heat-templates/network/deployed_networks.yaml
    parameter_defaults:
      DeployedNetworkEnvironment:
        net_attributes_map:
          storage:
            network:
              dns_domain: storage.localdomain.
              mtu: 1500
              name: storage
              tags:
              - tripleo_network_name=Storage
              - tripleo_vip=true
            subnets:
              storage_subnet:
                cidr: 10.31.0.0/24
                dns_nameservers: []
                gateway_ip: null
                host_routes: []
                ip_version: 4
                name: storage_subnet
                tags:
                - tripleo_vlan_id=31
          storage_mgmt:
            network:
              dns_domain: storagemgmt.localdomain.
              mtu: 1500
              name: storage_mgmt
              tags:
              - tripleo_network_name=StorageMgmt
              - tripleo_vip=true
            subnets:
              storage_mgmt_subnet:
                cidr: 10.41.0.0/24
                dns_nameservers: []
                gateway_ip: null
                host_routes: []
                ip_version: 4
                name: storage_mgmt_subnet
                tags:
                - tripleo_vlan_id=41
          internal_api:
            network:
              dns_domain: internalapi.localdomain.
              mtu: 1500
              name: internal_api
              tags:
              - tripleo_network_name=InternalApi
              - tripleo_vip=true
            subnets:
              internal_api_subnet:
                cidr: 10.21.0.0/24
                dns_nameservers: []
                gateway_ip: null
                host_routes: []
                ip_version: 4
                name: internal_api_subnet
                tags:
                - tripleo_vlan_id=21
          tenant:
            network:
              dns_domain: tenant.localdomain.
              mtu: 1500
              name: tenant
              tags:
              - tripleo_network_name=Tenant
            subnets:
              tenant_subnet:
                cidr: 10.51.0.0/24
                dns_nameservers: []
                gateway_ip: null
                host_routes: []
                ip_version: 4
                name: tenant_subnet
                tags:
                - tripleo_vlan_id=51
          external:
            network:
              dns_domain: external.localdomain.
              mtu: 1500
              name: external
              tags:
              - tripleo_network_name=External
              - tripleo_vip=true
            subnets:
              external_subnet:
                cidr: 203.0.113.0/24
                dns_nameservers: []
                gateway_ip: 203.0.113.1
                host_routes: []
                ip_version: 4
                name: external_subnet
                tags:
                - tripleo_vlan_id=11
        net_cidr_map:
          storage:
          - 10.31.0.0/24
          storage_mgmt:
          - 10.41.0.0/24
          internal_api:
          - 10.21.0.0/24
          tenant:
          - 10.51.0.0/24
          external:
          - 203.0.113.0/24
        net_ip_version_map:
          storage: 4
          storage_mgmt: 4
          internal_api: 4
          tenant: 4
          external: 4
fault:
  networks-deployed.yaml:
  - old: 'cidr: 203.0.113.0/24'
    new: 'cidr: 203.0.113.0/25'
  - old: '- 203.0.113.0/24'
    new: '- 203.0.113.0/25'
