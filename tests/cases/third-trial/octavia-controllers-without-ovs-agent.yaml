source: https://github.com/CCI-MOC/rhosp-director-config/commit/3b663fd
release: train
key: NeutronOvsAgent
kind: roles
why: Octavia's management port is plugged into the controllers' integration bridge, and no agent there
  binds it.
args: -r roles_data.yaml -e $THT/environments/services/neutron-ovs.yaml -e $THT/environments/services/octavia.yaml
  -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      NetworkerCount: 1
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::NeutronDhcpAgent
    new: ''
  - old: |2
        - OS::TripleO::Services::NeutronL3Agent
    new: ''
  - old: |2
        - OS::TripleO::Services::NeutronMetadataAgent
    new: ''
  - old: |
      - name: Compute
    new: |
      - name: Networker
        networks:
          InternalApi:
            subnet: internal_api_subnet
          Tenant:
            subnet: tenant_subnet
        tags:
        - external_bridge
        HostnameFormatDefault: '%stackname%-networker-%index%'
        RoleParametersDefault:
          OVNCMSOptions: enable-chassis-as-gw
        update_serial: 1
        ServicesDefault:
        - OS::TripleO::Services::Aide
        - OS::TripleO::Services::AuditD
        - OS::TripleO::Services::BootParams
        - OS::TripleO::Services::CACerts
        - OS::TripleO::Services::CertmongerUser
        - OS::TripleO::Services::Collectd
        - OS::TripleO::Services::Docker
        - OS::TripleO::Services::IpaClient
        - OS::TripleO::Services::Ipsec
        - OS::TripleO::Services::IronicNeutronAgent
        - OS::TripleO::Services::Kernel
        - OS::TripleO::Services::LoginDefs
        - OS::TripleO::Services::MetricsQdr
        - OS::TripleO::Services::MySQLClient
        - OS::TripleO::Services::NeutronDhcpAgent
        - OS::TripleO::Services::NeutronL2gwAgent
        - OS::TripleO::Services::NeutronL3Agent
        - OS::TripleO::Services::NeutronMetadataAgent
        - OS::TripleO::Services::NeutronML2FujitsuCfab
        - OS::TripleO::Services::NeutronML2FujitsuFossw
        - OS::TripleO::Services::NeutronOvsAgent
        - OS::TripleO::Services::NeutronVppAgent
        - OS::TripleO::Services::ContainersLogrotateCrond
        - OS::TripleO::Services::OVNController
        - OS::TripleO::Services::Podman
        - OS::TripleO::Services::Rhsm
        - OS::TripleO::Services::Rsyslog
        - OS::TripleO::Services::Snmp
        - OS::TripleO::Services::Sshd
        - OS::TripleO::Services::Timesync
        - OS::TripleO::Services::Timezone
        - OS::TripleO::Services::TripleoFirewall
        - OS::TripleO::Services::TripleoPackages
        - OS::TripleO::Services::Tuned
      - name: Compute
fault:
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::NeutronOvsAgent
        - OS::TripleO::Services::NeutronVppAgent
        - OS::TripleO::Services::NeutronAgentsIBConfig
    new: |2
        - OS::TripleO::Services::NeutronVppAgent
        - OS::TripleO::Services::NeutronAgentsIBConfig
