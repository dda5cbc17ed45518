source: https://github.com/dsp-jetpack/JetPack/commit/7c419b9d
release: train
key: CephPools
kind: Ceph
why: The object gateway's pools are not listed, so each takes the default of 128 placement groups, more
  than six OSDs may hold.
args: -e $THT/environments/ceph-ansible/ceph-ansible.yaml -e $THT/environments/ceph-ansible/ceph-rgw.yaml
  -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      CephStorageCount: 3
      CephPoolDefaultPgNum: 128
      CephAnsibleDisksConfig:
        osd_scenario: lvm
        osd_objectstore: bluestore
        devices:
        - /dev/sdb
        - /dev/sdc
      CephPools:
      - name: volumes
        pg_num: 64
        pgp_num: 64
        application: rbd
      - name: vms
        pg_num: 64
        pgp_num: 64
        application: rbd
      - name: images
        pg_num: 64
        pgp_num: 64
        application: rbd
      - name: backups
        pg_num: 16
        pgp_num: 16
        application: rbd
      - name: .rgw.root
        pg_num: 16
        pgp_num: 16
        application: rgw
      - name: default.rgw.control
        pg_num: 16
        pgp_num: 16
        application: rgw
      - name: default.rgw.meta
        pg_num: 16
        pgp_num: 16
        application: rgw
      - name: default.rgw.log
        pg_num: 16
        pgp_num: 16
        application: rgw
      - name: default.rgw.buckets.index
        pg_num: 16
        pgp_num: 16
        application: rgw
      - name: default.rgw.buckets.data
        pg_num: 16
        pgp_num: 16
        application: rgw
fault:
  site.yaml:
  - old: |2
        - name: .rgw.root
          pg_num: 16
          pgp_num: 16
          application: rgw
        - name: default.rgw.control
          pg_num: 16
          pgp_num: 16
          application: rgw
        - name: default.rgw.meta
          pg_num: 16
          pgp_num: 16
          application: rgw
        - name: default.rgw.log
          pg_num: 16
          pgp_num: 16
          application: rgw
        - name: default.rgw.buckets.index
          pg_num: 16
          pgp_num: 16
          application: rgw
        - name: default.rgw.buckets.data
          pg_num: 16
          pgp_num: 16
          application: rgw
    new: ''
