source: https://github.com/openstack-archive/tripleo-heat-templates/commit/d8dd715d3
release: train
key: CephGrafana
kind: Ceph
why: The dashboard is switched on, and no role lists the service that it needs.
args: -r roles_data.yaml -e $THT/environments/ceph-ansible/ceph-ansible.yaml -e $THT/environments/ceph-ansible/ceph-dashboard.yaml
  -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      CephStorageCount: 3
      CephPoolDefaultPgNum: 32
      CephAnsibleDisksConfig:
        osd_scenario: lvm
        osd_objectstore: bluestore
        devices:
        - /dev/sdb
        - /dev/sdc
  roles_data.yaml:
  - old: |
      - name: Compute
    new: |
      - name: CephStorage
        networks:
          Storage:
            subnet: storage_subnet
          StorageMgmt:
            subnet: storage_mgmt_subnet
        ServicesDefault:
        - OS::TripleO::Services::CACerts
        - OS::TripleO::Services::CephOSD
        - OS::TripleO::Services::Kernel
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
        - OS::TripleO::Services::CephGrafana
    new: ''
