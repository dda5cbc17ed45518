source: https://github.com/redhat-openstack/infrared/commit/1b4d1fa751
release: train
key: CephClient
kind: roles
why: With the monitors on their own nodes, nothing gives the controllers the Ceph configuration and keyring
  that Glance and Cinder use.
args: -r roles_data.yaml -e $THT/environments/ceph-ansible/ceph-ansible.yaml -e site.yaml
site: train
sound:
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::CephMgr
    new: ''
  - old: |2
        - OS::TripleO::Services::CephMon
    new: |2
        - OS::TripleO::Services::CephClient
  - old: |
      - name: Compute
    new: |
      - name: CephAll
        networks:
          Storage:
            subnet: storage_subnet
          StorageMgmt:
            subnet: storage_mgmt_subnet
        HostnameFormatDefault: '%stackname%-ceph-all-%index%'
        update_serial: 1
        ServicesDefault:
        - OS::TripleO::Services::Aide
        - OS::TripleO::Services::AuditD
        - OS::TripleO::Services::BootParams
        - OS::TripleO::Services::CACerts
        - OS::TripleO::Services::CephGrafana
        - OS::TripleO::Services::CephMds
        - OS::TripleO::Services::CephMgr
        - OS::TripleO::Services::CephMon
        - OS::TripleO::Services::CephRbdMirror
        - OS::TripleO::Services::CephRgw
        - OS::TripleO::Services::CephOSD
        - OS::TripleO::Services::CertmongerUser
        - OS::TripleO::Services::Collectd
        - OS::TripleO::Services::Docker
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
      - name: Compute
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      CephAllCount: 3
      CephPoolDefaultPgNum: 32
      CephAnsibleDisksConfig:
        osd_scenario: lvm
        osd_objectstore: bluestore
        devices:
        - /dev/sdb
        - /dev/sdc
fault:
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::CephMds
        - OS::TripleO::Services::CephClient
    new: |2
        - OS::TripleO::Services::CephMds
