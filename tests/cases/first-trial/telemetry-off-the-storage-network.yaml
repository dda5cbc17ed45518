source: https://github.com/redhat-openstack/infrared/commit/18e2a615b1
release: train
key: Storage
kind: role against networks
why: Gnocchi keeps its data in Swift, which listens on the Storage network, and its role is not on that
  network.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e $THT/environments/enable-legacy-telemetry.yaml -e $THT/environments/docker-ha.yaml -e site.yaml
site: train
sound:
  nics/telemetry.yaml:
  - old: |
      heat_template_version: queens
      parameters:
    new: |
      heat_template_version: rocky
      parameters:
  - old: |2
          type: string
          default: '24'
        ControlPlaneDefaultRoute:
    new: |2
          type: string
          default: ''
        ControlPlaneDefaultRoute:
  - old: |2
          default: ''
        DnsServers:
    new: |2
          default: ''
        ControlPlaneStaticRoutes:
          type: json
          default: []
        ControlPlaneMtu:
          type: number
          default: 1500
        DnsServers:
  - old: |2
          default: []
        EC2MetadataIp:
          type: string
          default: ''
        InternalApiIpSubnet:
    new: |2
          default: []
        InternalApiIpSubnet:
  - old: |2
          type: number
          default: 20
        StorageIpSubnet:
    new: |2
          type: number
          default: 21
        InternalApiMtu:
          type: number
          default: 1500
        InternalApiInterfaceRoutes:
          type: json
          default: []
        StorageIpSubnet:
  - old: |2
          type: number
          default: 30
      resources:
    new: |2
          type: number
          default: 31
        StorageMtu:
          type: number
          default: 1500
        StorageInterfaceRoutes:
          type: json
          default: []
      resources:
  - old: |2
                      routes:
                      - ip_netmask: 169.254.169.254/32
                        next_hop:
                          get_param: EC2MetadataIp
                      - default: true
    new: |2
                      routes:
                      - default: true
  - old: |2
                    - type: ovs_bridge
                      name: br-data
                      use_dhcp: false
    new: |2
                    - type: ovs_bridge
                      name: br-ex
                      use_dhcp: false
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::Aide
        - OS::TripleO::Services::AodhApi
        - OS::TripleO::Services::AodhEvaluator
        - OS::TripleO::Services::AodhListener
        - OS::TripleO::Services::AodhNotifier
        - OS::TripleO::Services::AuditD
    new: |2
        - OS::TripleO::Services::Aide
        - OS::TripleO::Services::AuditD
  - old: |2
        - OS::TripleO::Services::CACerts
        - OS::TripleO::Services::CeilometerAgentCentral
        - OS::TripleO::Services::CeilometerAgentNotification
        - OS::TripleO::Services::CephExternal
    new: |2
        - OS::TripleO::Services::CACerts
        - OS::TripleO::Services::CephExternal
  - old: |2
        - OS::TripleO::Services::GlanceApi
        - OS::TripleO::Services::GnocchiApi
        - OS::TripleO::Services::GnocchiMetricd
        - OS::TripleO::Services::GnocchiStatsd
        - OS::TripleO::Services::HAproxy
    new: |2
        - OS::TripleO::Services::GlanceApi
        - OS::TripleO::Services::HAproxy
  - old: |2
        - OS::TripleO::Services::Pacemaker
        - OS::TripleO::Services::PankoApi
        - OS::TripleO::Services::PlacementApi
    new: |2
        - OS::TripleO::Services::Pacemaker
        - OS::TripleO::Services::PlacementApi
  - old: |2
        - OS::TripleO::Services::OVNMetadataAgent
    new: |2
        - OS::TripleO::Services::OVNMetadataAgent
      - name: Telemetry
        networks:
          InternalApi:
            subnet: internal_api_subnet
          Storage:
            subnet: storage_subnet
        HostnameFormatDefault: '%stackname%-telemetry-%index%'
        update_serial: 1
        ServicesDefault:
        - OS::TripleO::Services::Aide
        - OS::TripleO::Services::AodhApi
        - OS::TripleO::Services::AodhEvaluator
        - OS::TripleO::Services::AodhListener
        - OS::TripleO::Services::AodhNotifier
        - OS::TripleO::Services::AuditD
        - OS::TripleO::Services::BootParams
        - OS::TripleO::Services::CACerts
        - OS::TripleO::Services::CeilometerAgentCentral
        - OS::TripleO::Services::CeilometerAgentNotification
        - OS::TripleO::Services::CephClient
        - OS::TripleO::Services::CephExternal
        - OS::TripleO::Services::CertmongerUser
        - OS::TripleO::Services::Collectd
        - OS::TripleO::Services::ContainersLogrotateCrond
        - OS::TripleO::Services::Docker
        - OS::TripleO::Services::GnocchiApi
        - OS::TripleO::Services::GnocchiMetricd
        - OS::TripleO::Services::GnocchiStatsd
        - OS::TripleO::Services::IpaClient
        - OS::TripleO::Services::Ipsec
        - OS::TripleO::Services::Kernel
        - OS::TripleO::Services::LoginDefs
        - OS::TripleO::Services::MetricsQdr
        - OS::TripleO::Services::MySQLClient
        - OS::TripleO::Services::PankoApi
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
    resource_registry:
      OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
      OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
      OS::TripleO::Telemetry::Net::SoftwareConfig: nics/telemetry.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
      ControllerCount: 1
      ComputeCount: 1
      TelemetryCount: 1
fault:
  nics/telemetry.yaml:
  - old: |2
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
    new: ''
  - old: |2
                      - type: vlan
                        vlan_id:
                          get_param: StorageNetworkVlanID
                        addresses:
                        - ip_netmask:
                            get_param: StorageIpSubnet
    new: ''
  roles_data.yaml:
  - old: |2
            subnet: internal_api_subnet
          Storage:
            subnet: storage_subnet
        HostnameFormatDefault: '%stackname%-telemetry-%index%'
    new: |2
            subnet: internal_api_subnet
        HostnameFormatDefault: '%stackname%-telemetry-%index%'
