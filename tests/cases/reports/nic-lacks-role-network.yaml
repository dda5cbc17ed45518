source: https://github.com/redhat-openstack/infrared/commit/7f0a453ff3
release: queens
key: Storage
kind: NIC against role networks
why: The Telemetry role is on the Storage network, but its NIC layout (which declares the parameter)
  puts that address on no interface.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e network.yaml
  -e site.yaml
site: train
sound:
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
      EC2MetadataIp:
        type: string
        default: ''
      InternalApiIpSubnet:
        type: string
        default: ''
      InternalApiNetworkVlanID:
        type: number
        default: 20
      StorageIpSubnet:
        type: string
        default: ''
      StorageNetworkVlanID:
        type: number
        default: 30
      TenantIpSubnet:
        type: string
        default: ''
      TenantNetworkVlanID:
        type: number
        default: 50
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
                    - ip_netmask: 169.254.169.254/32
                      next_hop:
                        get_param: EC2MetadataIp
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
          type: json
          default: []
        ControlPlaneMtu:
          type: number
          default: 1500
        DnsServers:
    new: |2
          default: ''
        DnsServers:
  - old: |2
          default: []
        ExternalIpSubnet:
    new: |2
          default: []
        EC2MetadataIp:
          type: string
          default: ''
        ExternalIpSubnet:
  - old: |2
          type: number
          default: 11
        ExternalMtu:
          type: number
          default: 1500
        ExternalInterfaceRoutes:
          type: json
          default: []
        InternalApiIpSubnet:
    new: |2
          type: number
          default: 10
        InternalApiIpSubnet:
  - old: |2
          type: number
          default: 21
        InternalApiMtu:
          type: number
          default: 1500
        InternalApiInterfaceRoutes:
          type: json
          default: []
        StorageIpSubnet:
    new: |2
          type: number
          default: 20
        StorageIpSubnet:
  - old: |2
          type: number
          default: 31
        StorageMtu:
          type: number
          default: 1500
        StorageInterfaceRoutes:
          type: json
          default: []
        StorageMgmtIpSubnet:
    new: |2
          type: number
          default: 30
        StorageMgmtIpSubnet:
  - old: |2
          type: number
          default: 41
        StorageMgmtMtu:
          type: number
          default: 1500
        StorageMgmtInterfaceRoutes:
          type: json
          default: []
        TenantIpSubnet:
    new: |2
          type: number
          default: 40
        TenantIpSubnet:
  - old: |2
          type: number
          default: 51
        TenantMtu:
          type: number
          default: 1500
        TenantInterfaceRoutes:
          type: json
          default: []
        ExternalInterfaceDefaultRoute:
    new: |2
          type: number
          default: 50
        ExternalInterfaceDefaultRoute:
  - old: |2
                            - get_param: ControlPlaneSubnetCidr
                    - type: ovs_bridge
    new: |2
                            - get_param: ControlPlaneSubnetCidr
                      routes:
                      - ip_netmask: 169.254.169.254/32
                        next_hop:
                          get_param: EC2MetadataIp
                    - type: ovs_bridge
  roles_data.yaml: |
    - name: Controller
      CountDefault: 1
      tags:
      - primary
      - controller
      networks:
      - External
      - InternalApi
      - Storage
      - StorageMgmt
      - Tenant
      default_route_networks:
      - External
      HostnameFormatDefault: '%stackname%-controller-%index%'
      uses_deprecated_params: true
      deprecated_param_extraconfig: controllerExtraConfig
      deprecated_param_flavor: OvercloudControlFlavor
      deprecated_param_image: controllerImage
      deprecated_nic_config_name: controller.yaml
      update_serial: 1
      ServicesDefault:
      - OS::TripleO::Services::Aide
      - OS::TripleO::Services::AuditD
      - OS::TripleO::Services::BarbicanApi
      - OS::TripleO::Services::BarbicanBackendSimpleCrypto
      - OS::TripleO::Services::BarbicanBackendDogtag
      - OS::TripleO::Services::BarbicanBackendKmip
      - OS::TripleO::Services::BarbicanBackendPkcs11Crypto
      - OS::TripleO::Services::CACerts
      - OS::TripleO::Services::CephExternal
      - OS::TripleO::Services::CephMds
      - OS::TripleO::Services::CephMgr
      - OS::TripleO::Services::CephMon
      - OS::TripleO::Services::CephRbdMirror
      - OS::TripleO::Services::CephRgw
      - OS::TripleO::Services::CertmongerUser
      - OS::TripleO::Services::CinderApi
      - OS::TripleO::Services::CinderBackendDellPs
      - OS::TripleO::Services::CinderBackendDellSc
      - OS::TripleO::Services::CinderBackendDellEMCUnity
      - OS::TripleO::Services::CinderBackendDellEMCVMAXISCSI
      - OS::TripleO::Services::CinderBackendDellEMCVNX
      - OS::TripleO::Services::CinderBackendDellEMCXTREMIOISCSI
      - OS::TripleO::Services::CinderBackendNetApp
      - OS::TripleO::Services::CinderBackendPure
      - OS::TripleO::Services::CinderBackendScaleIO
      - OS::TripleO::Services::CinderBackendVRTSHyperScale
      - OS::TripleO::Services::CinderBackup
      - OS::TripleO::Services::CinderHPELeftHandISCSI
      - OS::TripleO::Services::CinderScheduler
      - OS::TripleO::Services::CinderVolume
      - OS::TripleO::Services::Clustercheck
      - OS::TripleO::Services::Collectd
      - OS::TripleO::Services::Congress
      - OS::TripleO::Services::Docker
      - OS::TripleO::Services::Ec2Api
      - OS::TripleO::Services::Etcd
      - OS::TripleO::Services::ExternalSwiftProxy
      - OS::TripleO::Services::Fluentd
      - OS::TripleO::Services::GlanceApi
      - OS::TripleO::Services::GlanceRegistry
      - OS::TripleO::Services::HAproxy
      - OS::TripleO::Services::HeatApi
      - OS::TripleO::Services::HeatApiCloudwatch
      - OS::TripleO::Services::HeatApiCfn
      - OS::TripleO::Services::HeatEngine
      - OS::TripleO::Services::Horizon
      - OS::TripleO::Services::IpaClient
      - OS::TripleO::Services::Ipsec
      - OS::TripleO::Services::IronicApi
      - OS::TripleO::Services::IronicConductor
      - OS::TripleO::Services::IronicPxe
      - OS::TripleO::Services::Iscsid
      - OS::TripleO::Services::Keepalived
      - OS::TripleO::Services::Kernel
      - OS::TripleO::Services::Keystone
      - OS::TripleO::Services::LoginDefs
      - OS::TripleO::Services::ManilaApi
      - OS::TripleO::Services::ManilaBackendCephFs
      - OS::TripleO::Services::ManilaBackendIsilon
      - OS::TripleO::Services::ManilaBackendNetapp
      - OS::TripleO::Services::ManilaBackendUnity
      - OS::TripleO::Services::ManilaBackendVNX
      - OS::TripleO::Services::ManilaBackendVMAX
      - OS::TripleO::Services::ManilaScheduler
      - OS::TripleO::Services::ManilaShare
      - OS::TripleO::Services::Memcached
      - OS::TripleO::Services::MetricsQdr
      - OS::TripleO::Services::MistralApi
      - OS::TripleO::Services::MistralEngine
      - OS::TripleO::Services::MistralExecutor
      - OS::TripleO::Services::MistralEventEngine
      - OS::TripleO::Services::MongoDb
      - OS::TripleO::Services::MySQL
      - OS::TripleO::Services::MySQLClient
      - OS::TripleO::Services::NeutronApi
      - OS::TripleO::Services::NeutronBgpVpnApi
      - OS::TripleO::Services::NeutronSfcApi
      - OS::TripleO::Services::NeutronCorePlugin
      - OS::TripleO::Services::NeutronDhcpAgent
      - OS::TripleO::Services::NeutronL2gwAgent
      - OS::TripleO::Services::NeutronL2gwApi
      - OS::TripleO::Services::NeutronL3Agent
      - OS::TripleO::Services::NeutronLbaasv2Agent
      - OS::TripleO::Services::NeutronLbaasv2Api
      - OS::TripleO::Services::NeutronLinuxbridgeAgent
      - OS::TripleO::Services::NeutronMetadataAgent
      - OS::TripleO::Services::NeutronML2FujitsuCfab
      - OS::TripleO::Services::NeutronML2FujitsuFossw
      - OS::TripleO::Services::NeutronOvsAgent
      - OS::TripleO::Services::NeutronVppAgent
      - OS::TripleO::Services::NovaApi
      - OS::TripleO::Services::NovaConductor
      - OS::TripleO::Services::NovaConsoleauth
      - OS::TripleO::Services::NovaIronic
      - OS::TripleO::Services::NovaMetadata
      - OS::TripleO::Services::NovaPlacement
      - OS::TripleO::Services::NovaScheduler
      - OS::TripleO::Services::NovaVncProxy
      - OS::TripleO::Services::Ntp
      - OS::TripleO::Services::ContainersLogrotateCrond
      - OS::TripleO::Services::OctaviaApi
      - OS::TripleO::Services::OctaviaDeploymentConfig
      - OS::TripleO::Services::OctaviaHealthManager
      - OS::TripleO::Services::OctaviaHousekeeping
      - OS::TripleO::Services::OctaviaWorker
      - OS::TripleO::Services::OpenDaylightApi
      - OS::TripleO::Services::OpenDaylightOvs
      - OS::TripleO::Services::OVNDBs
      - OS::TripleO::Services::OVNController
      - OS::TripleO::Services::Pacemaker
      - OS::TripleO::Services::RabbitMQ
      - OS::TripleO::Services::Rhsm
      - OS::TripleO::Services::RsyslogSidecar
      - OS::TripleO::Services::SaharaApi
      - OS::TripleO::Services::SaharaEngine
      - OS::TripleO::Services::Securetty
      - OS::TripleO::Services::SensuClient
      - OS::TripleO::Services::SkydiveAgent
      - OS::TripleO::Services::SkydiveAnalyzer
      - OS::TripleO::Services::Snmp
      - OS::TripleO::Services::Sshd
      - OS::TripleO::Services::SwiftProxy
      - OS::TripleO::Services::SwiftDispersion
      - OS::TripleO::Services::SwiftRingBuilder
      - OS::TripleO::Services::SwiftStorage
      - OS::TripleO::Services::Tacker
      - OS::TripleO::Services::Timezone
      - OS::TripleO::Services::TripleoFirewall
      - OS::TripleO::Services::TripleoPackages
      - OS::TripleO::Services::Tuned
      - OS::TripleO::Services::Vpp
      - OS::TripleO::Services::Zaqar
      - OS::TripleO::Services::Ptp
    - name: Compute
      CountDefault: 1
      networks:
      - InternalApi
      - Tenant
      - Storage
      HostnameFormatDefault: '%stackname%-novacompute-%index%'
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
      disable_upgrade_deployment: true
      update_serial: 25
      ServicesDefault:
      - OS::TripleO::Services::Aide
      - OS::TripleO::Services::AuditD
      - OS::TripleO::Services::CACerts
      - OS::TripleO::Services::CephClient
      - OS::TripleO::Services::CephExternal
      - OS::TripleO::Services::CertmongerUser
      - OS::TripleO::Services::Collectd
      - OS::TripleO::Services::ComputeCeilometerAgent
      - OS::TripleO::Services::ComputeNeutronCorePlugin
      - OS::TripleO::Services::ComputeNeutronL3Agent
      - OS::TripleO::Services::ComputeNeutronMetadataAgent
      - OS::TripleO::Services::ComputeNeutronOvsAgent
      - OS::TripleO::Services::Docker
      - OS::TripleO::Services::Fluentd
      - OS::TripleO::Services::IpaClient
      - OS::TripleO::Services::Ipsec
      - OS::TripleO::Services::Iscsid
      - OS::TripleO::Services::Kernel
      - OS::TripleO::Services::LoginDefs
      - OS::TripleO::Services::MetricsQdr
      - OS::TripleO::Services::MySQLClient
      - OS::TripleO::Services::NeutronBgpVpnBagpipe
      - OS::TripleO::Services::NeutronLinuxbridgeAgent
      - OS::TripleO::Services::NeutronVppAgent
      - OS::TripleO::Services::NovaCompute
      - OS::TripleO::Services::NovaLibvirt
      - OS::TripleO::Services::NovaLibvirtGuests
      - OS::TripleO::Services::NovaMigrationTarget
      - OS::TripleO::Services::Ntp
      - OS::TripleO::Services::ContainersLogrotateCrond
      - OS::TripleO::Services::OpenDaylightOvs
      - OS::TripleO::Services::Rhsm
      - OS::TripleO::Services::RsyslogSidecar
      - OS::TripleO::Services::Securetty
      - OS::TripleO::Services::SensuClient
      - OS::TripleO::Services::SkydiveAgent
      - OS::TripleO::Services::Snmp
      - OS::TripleO::Services::Sshd
      - OS::TripleO::Services::Timezone
      - OS::TripleO::Services::TripleoFirewall
      - OS::TripleO::Services::TripleoPackages
      - OS::TripleO::Services::Tuned
      - OS::TripleO::Services::Vpp
      - OS::TripleO::Services::OVNController
      - OS::TripleO::Services::OVNMetadataAgent
      - OS::TripleO::Services::Ptp
    - name: Telemetry
      networks:
      - InternalApi
      - Storage
      HostnameFormatDefault: '%stackname%-telemetry-%index%'
      update_serial: 1
      ServicesDefault:
      - OS::TripleO::Services::Aide
      - OS::TripleO::Services::AodhApi
      - OS::TripleO::Services::AodhEvaluator
      - OS::TripleO::Services::AodhListener
      - OS::TripleO::Services::AodhNotifier
      - OS::TripleO::Services::AuditD
      - OS::TripleO::Services::CACerts
      - OS::TripleO::Services::CeilometerAgentCentral
      - OS::TripleO::Services::CeilometerAgentNotification
      - OS::TripleO::Services::CephClient
      - OS::TripleO::Services::CephExternal
      - OS::TripleO::Services::CertmongerUser
      - OS::TripleO::Services::Collectd
      - OS::TripleO::Services::ContainersLogrotateCrond
      - OS::TripleO::Services::Docker
      - OS::TripleO::Services::Fluentd
      - OS::TripleO::Services::GnocchiApi
      - OS::TripleO::Services::GnocchiMetricd
      - OS::TripleO::Services::GnocchiStatsd
      - OS::TripleO::Services::IpaClient
      - OS::TripleO::Services::Ipsec
      - OS::TripleO::Services::Kernel
      - OS::TripleO::Services::LoginDefs
      - OS::TripleO::Services::MetricsQdr
      - OS::TripleO::Services::MySQLClient
      - OS::TripleO::Services::Ntp
      - OS::TripleO::Services::Pacemaker
      - OS::TripleO::Services::PankoApi
      - OS::TripleO::Services::Redis
      - OS::TripleO::Services::Rhsm
      - OS::TripleO::Services::RsyslogSidecar
      - OS::TripleO::Services::Securetty
      - OS::TripleO::Services::SensuClient
      - OS::TripleO::Services::Snmp
      - OS::TripleO::Services::Sshd
      - OS::TripleO::Services::Timezone
      - OS::TripleO::Services::TripleoFirewall
      - OS::TripleO::Services::TripleoPackages
      - OS::TripleO::Services::Tuned
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ControllerCount: 1
      ComputeCount: 1
      TelemetryCount: 1
fault:
  nics/telemetry.yaml:
  - old: |2
                      - type: vlan
                        vlan_id:
                          get_param: StorageNetworkVlanID
                        addresses:
                        - ip_netmask:
                            get_param: StorageIpSubnet
    new: ''
