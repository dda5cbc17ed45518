source: https://github.com/CCI-MOC/rhosp-director-config/commit/aa62650
release: train
key: NeutronCorePlugin
severity: note
kind: roles
why: The role runs Neutron's agents without the service that writes the ML2 configuration.
args: -r roles_data.yaml -e $THT/environments/services/neutron-ovs.yaml -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      NetworkerCount: 2
  roles_data.yaml:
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
        ServicesDefault:
        - OS::TripleO::Services::CACerts
        - OS::TripleO::Services::Kernel
        - OS::TripleO::Services::MySQLClient
        - OS::TripleO::Services::NeutronCorePlugin
        - OS::TripleO::Services::NeutronDhcpAgent
        - OS::TripleO::Services::NeutronL3Agent
        - OS::TripleO::Services::NeutronMetadataAgent
        - OS::TripleO::Services::NeutronOvsAgent
        - OS::TripleO::Services::Podman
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
        - OS::TripleO::Services::MySQLClient
        - OS::TripleO::Services::NeutronCorePlugin
    new: |2
        - OS::TripleO::Services::MySQLClient
