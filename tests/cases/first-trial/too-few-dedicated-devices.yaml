source: https://github.com/ceph/ceph-ansible/issues/2204
release: queens
key: dedicated_devices
kind: Ceph disks
why: ceph-ansible pairs devices with dedicated_devices one to one, so all but the first disk get no
  journal.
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
        osd_scenario: non-collocated
        devices:
        - /dev/sdb
        - /dev/sdc
        - /dev/sdd
        dedicated_devices:
        - /dev/nvme0n1
        - /dev/nvme0n1
        - /dev/nvme0n1
fault:
  site.yaml:
  - old: |2
          - /dev/nvme0n1
          - /dev/nvme0n1
    new: ''
