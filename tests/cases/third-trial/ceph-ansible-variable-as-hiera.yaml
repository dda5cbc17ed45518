source: https://github.com/shiftstack/dev-install/commit/27e432d
release: train
key: osd_memory_target
kind: Ceph
why: ceph-ansible runs with its own variables and never sees a role's extra configuration, so the setting
  is lost.
args: -e $THT/environments/ceph-ansible/ceph-ansible.yaml -e site.yaml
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
      CephAnsibleExtraConfig:
        osd_memory_target: 6442450944
fault:
  site.yaml:
  - old: CephAnsibleExtraConfig
    new: CephStorageExtraConfig
