source: https://github.com/broskos/dell-lab/commit/6eb0b6b
release: train
key: /dev/sdb
kind: Ceph
why: One disk is listed twice for the OSDs.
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
fault:
  site.yaml:
  - old: |2
          - /dev/sdb
    new: |2
          - /dev/sdb
          - /dev/sdb
