source: https://github.com/redhat-openstack/infrared/commit/ef302c02b1
release: wallaby
key: storage_nfs
kind: vip_data.yaml
why: Only the networks in vip_data.yaml get a VIP, so Ganesha has no address on storage_nfs to bind
  to.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml --baremetal-deployment baremetal_deployment.yaml
  --network-config -e $THT/environments/cephadm/cephadm.yaml -e $THT/environments/cephadm/ceph-mds.yaml
  -e $THT/environments/manila-cephfsganesha-config.yaml -e site.yaml
site: wallaby
sound:
  baremetal_deployment.yaml:
  - old: |
      - name: Controller
        count: 1
        defaults:
          networks:
    new: |
      - name: ControllerStorageNfs
        count: 3
        defaults:
          networks:
  - old: |2
          - network: storage_mgmt
          - network: tenant
          network_config:
            template: /home/stack/nics/controller.j2
    new: |2
          - network: storage_mgmt
          - network: tenant
          - network: storage_nfs
          network_config:
            template: /home/stack/nics/controller.j2
  - old: |2
            default_route_network:
            - ctlplane
    new: |2
            default_route_network:
            - ctlplane
      - name: CephStorage
        count: 3
        defaults:
          networks:
          - network: ctlplane
            vif: true
          - network: storage
          - network: storage_mgmt
          network_config:
            template: /home/stack/nics/ceph.j2
            default_route_network:
            - ctlplane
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
    - name: StorageNFS
      name_lower: storage_nfs
      vip: true
      mtu: 1500
      subnets:
        storage_nfs_subnet:
          vlan: 70
          ip_subnet: 203.0.113.128/26
          allocation_pools:
          - start: 203.0.113.138
            end: 203.0.113.168
  nics/ceph.j2: |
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
      name: br-storage
      use_dhcp: false
      members:
      - type: interface
        name: nic2
        primary: true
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
  - old: |2
          routes: {{ tenant_host_routes }}
    new: |2
          routes: {{ tenant_host_routes }}
        - type: vlan
          vlan_id: {{ storage_nfs_vlan_id }}
          addresses:
          - ip_netmask: {{ storage_nfs_ip }}/{{ storage_nfs_cidr }}
          routes: {{ storage_nfs_host_routes }}
  roles_data.yaml:
  - old: |
      - name: Controller
        CountDefault: 1
        tags:
    new: |
      - name: ControllerStorageNfs
        CountDefault: 3
        tags:
  - old: |2
        - controller
        - external_bridge
        networks:
    new: |2
        - controller
        networks:
  - old: |2
            subnet: storage_mgmt_subnet
          Tenant:
            subnet: tenant_subnet
        default_route_networks:
        - External
        HostnameFormatDefault: '%stackname%-controller-%index%'
    new: |2
            subnet: storage_mgmt_subnet
          StorageNFS:
            subnet: storage_nfs_subnet
          Tenant:
            subnet: tenant_subnet
        HostnameFormatDefault: '%stackname%-controller-%index%'
  - old: |2
          OVNCMSOptions: enable-chassis-as-gw
        update_serial: 1
    new: |2
          OVNCMSOptions: enable-chassis-as-gw
        uses_deprecated_params: true
        deprecated_param_extraconfig: controllerExtraConfig
        deprecated_param_flavor: OvercloudControlFlavor
        deprecated_param_image: controllerImage
        update_serial: 1
  - old: |2
        - OS::TripleO::Services::Etcd
        - OS::TripleO::Services::ExternalSwiftProxy
        - OS::TripleO::Services::Frr
        - OS::TripleO::Services::GlanceApi
        - OS::TripleO::Services::GlanceApiInternal
        - OS::TripleO::Services::GnocchiApi
    new: |2
        - OS::TripleO::Services::Etcd
        - OS::TripleO::Services::Frr
        - OS::TripleO::Services::ExternalSwiftProxy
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
  - old: |2
        - OS::TripleO::Services::OVNMetadataAgent
    new: |2
        - OS::TripleO::Services::OVNMetadataAgent
      - name: CephStorage
        tags:
        - ceph
        - storage
        networks:
          Storage:
            subnet: storage_subnet
          StorageMgmt:
            subnet: storage_mgmt_subnet
        uses_deprecated_params: false
        deprecated_nic_config_name: ceph-storage.yaml
        update_serial: 1
        rhsm_enforce: false
        ServicesDefault:
        - OS::TripleO::Services::Aide
        - OS::TripleO::Services::AuditD
        - OS::TripleO::Services::BootParams
        - OS::TripleO::Services::CACerts
        - OS::TripleO::Services::CephOSD
        - OS::TripleO::Services::Collectd
        - OS::TripleO::Services::Frr
        - OS::TripleO::Services::IpaClient
        - OS::TripleO::Services::Ipsec
        - OS::TripleO::Services::Kernel
        - OS::TripleO::Services::LoginDefs
        - OS::TripleO::Services::MetricsQdr
        - OS::TripleO::Services::MySQLClient
        - OS::TripleO::Services::ContainersLogrotateCrond
        - OS::TripleO::Services::Podman
        - OS::TripleO::Services::Rhsm
        - OS::TripleO::Services::Rsyslog
        - OS::TripleO::Services::RsyslogSidecar
        - OS::TripleO::Services::Securetty
        - OS::TripleO::Services::Snmp
        - OS::TripleO::Services::Sshd
        - OS::TripleO::Services::Timesync
        - OS::TripleO::Services::Timezone
        - OS::TripleO::Services::TripleoFirewall
        - OS::TripleO::Services::TripleoPackages
        - OS::TripleO::Services::Tuned
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ControllerStorageNfsCount: 3
      ComputeCount: 1
      CephStorageCount: 3
      ControllerStorageNfsNetworkConfigTemplate: /home/stack/nics/controller.j2
      ComputeNetworkConfigTemplate: /home/stack/nics/compute.j2
      CephStorageNetworkConfigTemplate: /home/stack/nics/ceph.j2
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
    - network: storage_nfs
      dns_name: overcloud
fault:
  vip_data.yaml:
  - old: |
      - network: storage_nfs
        dns_name: overcloud
    new: ''
