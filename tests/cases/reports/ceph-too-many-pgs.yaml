source: https://github.com/cjeanner/tripleo-lab/pull/46
release: stein
key: CephPoolDefaultPgNum
kind: Ceph PG arithmetic
why: Four pools of 256 PGs in three copies on three OSDs are 1,024 PGs an OSD, above the limit at which
  Ceph refuses to make pools.
args: -e $THT/environments/ceph-ansible/ceph-ansible.yaml -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ControllerCount: 1
      ComputeCount: 1
      CephStorageCount: 3
      CephAnsibleDisksConfig:
        osd_scenario: lvm
        osd_objectstore: bluestore
        devices:
        - /dev/vdb
      CephPoolDefaultSize: 3
      CephPoolDefaultPgNum: 32
fault:
  site.yaml:
  - old: |2
        CephPoolDefaultPgNum: 32
    new: |2
        CephPoolDefaultPgNum: 256
