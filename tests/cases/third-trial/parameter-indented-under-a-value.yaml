source: https://github.com/openstack-k8s-operators/osp-director-dev-tools/commit/45d03a3
release: train
key: storage.yaml
kind: YAML syntax
why: A parameter is indented beneath the scalar before it, so the file does not parse.
args: -e $THT/environments/ceph-ansible/ceph-ansible.yaml -e site.yaml -e storage.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
  storage.yaml: |
    parameter_defaults:
      CephStorageCount: 3
      CephPoolDefaultPgNum: 32
      CephAnsibleDisksConfig:
        osd_scenario: lvm
        osd_objectstore: bluestore
        devices:
        - /dev/sdb
        - /dev/sdc
      CephAnsibleExtraConfig:
        osd_memory_target: 4294967296
      CephConfigOverrides:
        osd_max_backfills: 2
fault:
  storage.yaml:
  - old: '  CephConfigOverrides:'
    new: '      CephConfigOverrides:'
