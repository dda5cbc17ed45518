source: https://github.com/ceph/ceph-ansible/issues/4770
release: train
key: devices
kind: Ceph disks
why: devices takes paths. These maps belong under lvm_volumes.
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
        lvm_volumes:
        - data: data0
          data_vg: slow0
          db: db0
          db_vg: fast
        - data: data1
          data_vg: slow1
          db: db1
          db_vg: fast
fault:
  site.yaml:
  - old: |2
          lvm_volumes:
    new: |2
          devices:
