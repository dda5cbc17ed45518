- name: Storage
  name_lower: storage
  vip: true
  subnets:
    storage_subnet:
      vlan: 31
      ip_subnet: 10.31.0.0/24
      allocation_pools:
      - start: 10.31.0.20
        end: 10.31.0.99
- name: StorageMgmt
  name_lower: storage_mgmt
  vip: true
  subnets:
    storage_mgmt_subnet:
      vlan: 41
      ip_subnet: 10.41.0.0/24
      allocation_pools:
      - start: 10.41.0.20
        end: 10.41.0.99
- name: InternalApi
  name_lower: internal_api
  vip: true
  subnets:
    internal_api_subnet:
      vlan: 21
      ip_subnet: 10.21.0.0/24
      allocation_pools:
      - start: 10.21.0.20
        end: 10.21.0.99
- name: Tenant
  name_lower: tenant
  vip: false
  subnets:
    tenant_subnet:
      vlan: 51
      ip_subnet: 10.51.0.0/24
      allocation_pools:
      - start: 10.51.0.20
        end: 10.51.0.99
- name: External
  name_lower: external
  vip: true
  subnets:
    external_subnet:
      vlan: 11
      ip_subnet: 203.0.113.0/24
      allocation_pools:
      - start: 203.0.113.20
        end: 203.0.113.99
      gateway_ip: 203.0.113.1
