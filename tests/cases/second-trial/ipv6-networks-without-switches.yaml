source: https://github.com/redhat-openstack/infrared/commit/2e5ff0fa51
release: train
key: RabbitIPv6
kind: IPv6
why: The networks are IPv6, and the services that need telling so are not told.
args: -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e $THT/environments/net-single-nic-with-vlans.yaml -e site.yaml
site: train
sound:
  network_data.yaml: |
    - name: Storage
      name_lower: storage
      vip: true
      vlan: 31
      ipv6: true
      ipv6_subnet: 2001:db8:31::/64
      ipv6_allocation_pools:
      - start: 2001:db8:31::20
        end: 2001:db8:31::99
    - name: StorageMgmt
      name_lower: storage_mgmt
      vip: true
      vlan: 41
      ipv6: true
      ipv6_subnet: 2001:db8:41::/64
      ipv6_allocation_pools:
      - start: 2001:db8:41::20
        end: 2001:db8:41::99
    - name: InternalApi
      name_lower: internal_api
      vip: true
      vlan: 21
      ipv6: true
      ipv6_subnet: 2001:db8:21::/64
      ipv6_allocation_pools:
      - start: 2001:db8:21::20
        end: 2001:db8:21::99
    - name: Tenant
      name_lower: tenant
      vip: false
      vlan: 51
      ip_subnet: 10.51.0.0/24
      allocation_pools:
      - start: 10.51.0.20
        end: 10.51.0.99
    - name: External
      name_lower: external
      vip: true
      vlan: 11
      ipv6: true
      ipv6_subnet: 2001:db8:11::/64
      ipv6_allocation_pools:
      - start: 2001:db8:11::20
        end: 2001:db8:11::99
      gateway_ipv6: 2001:db8:11::1
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
      CephIPv6: true
      CorosyncIPv6: true
      RabbitIPv6: true
      MemcachedIPv6: true
      MysqlIPv6: true
      ManilaIPv6: true
      RedisIPv6: true
fault:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
