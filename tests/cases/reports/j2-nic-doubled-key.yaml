source: https://github.com/redhat-openstack/infrared/commit/63a2560a2e
release: wallaby
key: controller.j2
kind: NIC content (.j2)
why: A doubled "routes:" on one line makes the rendered layout invalid YAML.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml --baremetal-deployment baremetal_deployment.yaml
  --network-config -e site.yaml
site: wallaby
sound:
  network_data.yaml: |
    - name: Storage
      name_lower: storage
      vip: true
      mtu: 1500
      subnets:
        storage_subnet:
          vlan: 30
          ip_subnet: 198.51.100.0/26
          allocation_pools:
          - start: 198.51.100.10
            end: 198.51.100.40
    - name: StorageMgmt
      name_lower: storage_mgmt
      vip: true
      mtu: 1500
      subnets:
        storage_mgmt_subnet:
          vlan: 40
          ip_subnet: 198.51.100.64/26
          allocation_pools:
          - start: 198.51.100.74
            end: 198.51.100.104
    - name: InternalApi
      name_lower: internal_api
      vip: true
      mtu: 1500
      subnets:
        internal_api_subnet:
          vlan: 20
          ip_subnet: 198.51.100.128/26
          allocation_pools:
          - start: 198.51.100.138
            end: 198.51.100.168
    - name: Tenant
      name_lower: tenant
      vip: false
      mtu: 1500
      subnets:
        tenant_subnet:
          vlan: 50
          ip_subnet: 198.51.100.192/26
          allocation_pools:
          - start: 198.51.100.202
            end: 198.51.100.232
    - name: External
      name_lower: external
      vip: true
      mtu: 1500
      subnets:
        external_subnet:
          vlan: 10
          ip_subnet: 203.0.113.0/26
          allocation_pools:
          - start: 203.0.113.10
            end: 203.0.113.40
          gateway_ip: 203.0.113.1
  nics/compute.j2: |
    ---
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
      use_dhcp: false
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
        vlan_id: {{ storage_vlan_id }}
        addresses:
        - ip_netmask: {{ storage_ip }}/{{ storage_cidr }}
        routes: {{ storage_host_routes }}
      - type: vlan
        vlan_id: {{ tenant_vlan_id }}
        addresses:
        - ip_netmask: {{ tenant_ip }}/{{ tenant_cidr }}
        routes: {{ tenant_host_routes }}
  nics/controller.j2:
  - old: |
      network_config:
    new: |
      ---
      network_config:
  - old: |2
        name: br-ex
        members:
    new: |2
        name: br-ex
        use_dhcp: false
        members:
  roles_data.yaml:
  - old: |2
          OVNCMSOptions: enable-chassis-as-gw
        update_serial: 1
    new: |2
          OVNCMSOptions: enable-chassis-as-gw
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
        - OS::TripleO::Services::GlanceApi
        - OS::TripleO::Services::GlanceApiInternal
        - OS::TripleO::Services::GnocchiApi
    new: |2
        - OS::TripleO::Services::GlanceApi
        - OS::TripleO::Services::GlanceApiInternal
        - OS::TripleO::Services::GnocchiApi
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
      ControllerNetworkConfigTemplate: /home/stack/nics/controller.j2
      ComputeNetworkConfigTemplate: /home/stack/nics/compute.j2
  vip_data.yaml: |
    - network: ctlplane
      dns_name: overcloud
    - network: external
      dns_name: overcloud
    - network: internal_api
      dns_name: overcloud
    - network: storage
      dns_name: overcloud
    - network: storage_mgmt
      dns_name: overcloud
fault:
  nics/controller.j2:
  - old: |2
          routes: {{ external_host_routes }}
    new: |2
          routes: routes: {{ external_host_routes }}
