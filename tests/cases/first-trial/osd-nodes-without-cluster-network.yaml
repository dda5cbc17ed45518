source: https://github.com/openstack-k8s-operators/install_yamls/pull/832
release: wallaby
key: storage_mgmt
kind: Ceph against networks
why: The nodes that run OSDs get no port on the network over which OSDs replicate.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e $THT/environments/cephadm/cephadm.yaml -e site.yaml
site: wallaby
sound:
  baremetal.yaml:
  - old: |2
            - external
      - name: Compute
        count: 1
        defaults:
    new: |2
            - external
      - name: ComputeHCI
        count: 3
        defaults:
  - old: |2
          - network: storage
          network_config:
            template: /home/stack/nics/compute.j2
            default_route_network:
    new: |2
          - network: storage
          - network: storage_mgmt
          network_config:
            template: /home/stack/nics/computehci.j2
            default_route_network:
  nics/computehci.j2: |
    network_config:
    - type: interface
      name: nic1
      use_dhcp: false
      dns_servers: {{ ctlplane_dns_nameservers }}
      addresses:
      - ip_netmask: {{ ctlplane_ip }}/{{ ctlplane_subnet_cidr }}
      routes: {{ ctlplane_host_routes }}
    - type: ovs_bridge
      name: br-ex
      members:
      - type: interface
        name: nic2
        primary: true
      - type: vlan
        vlan_id: {{ internal_api_vlan_id }}
        addresses:
        - ip_netmask: {{ internal_api_ip }}/{{ internal_api_cidr }}
        routes: {{ internal_api_host_routes }}
      - type: vlan
        vlan_id: {{ tenant_vlan_id }}
        addresses:
        - ip_netmask: {{ tenant_ip }}/{{ tenant_cidr }}
        routes: {{ tenant_host_routes }}
      - type: vlan
        vlan_id: {{ storage_vlan_id }}
        addresses:
        - ip_netmask: {{ storage_ip }}/{{ storage_cidr }}
        routes: {{ storage_host_routes }}
      - type: vlan
        vlan_id: {{ storage_mgmt_vlan_id }}
        addresses:
        - ip_netmask: {{ storage_mgmt_ip }}/{{ storage_mgmt_cidr }}
        routes: {{ storage_mgmt_host_routes }}
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::Vpp
      - name: Compute
        CountDefault: 1
        tags:
        - compute
        - external_bridge
        networks:
    new: |2
        - OS::TripleO::Services::Vpp
      - name: ComputeHCI
        tags:
        - compute
        networks:
  - old: |2
            subnet: storage_subnet
        HostnameFormatDefault: '%stackname%-novacompute-%index%'
        RoleParametersDefault:
          FsAioMaxNumber: 1048576
          TunedProfileName: virtual-host
        update_serial: 25
        ServicesDefault:
    new: |2
            subnet: storage_subnet
          StorageMgmt:
            subnet: storage_mgmt_subnet
        RoleParametersDefault:
          FsAioMaxNumber: 1048576
          TunedProfileName: throughput-performance
          NovaComputeStartupDelay: 180
        update_serial: 1
        ServicesDefault:
  - old: |2
        - OS::TripleO::Services::CephExternal
        - OS::TripleO::Services::Collectd
    new: |2
        - OS::TripleO::Services::CephExternal
        - OS::TripleO::Services::CephOSD
        - OS::TripleO::Services::Collectd
  site.yaml:
  - old: |2
        ComputeCount: 1
        ComputeNetworkConfigTemplate: /home/stack/nics/compute.j2
    new: |2
        ComputeHCICount: 3
        ComputeHCINetworkConfigTemplate: /home/stack/nics/computehci.j2
fault:
  baremetal.yaml:
  - old: |2
          - network: storage
          - network: storage_mgmt
          network_config:
    new: |2
          - network: storage
          network_config:
  nics/computehci.j2:
  - old: |2
        - type: vlan
          vlan_id: {{ storage_mgmt_vlan_id }}
          addresses:
          - ip_netmask: {{ storage_mgmt_ip }}/{{ storage_mgmt_cidr }}
          routes: {{ storage_mgmt_host_routes }}
    new: ''
