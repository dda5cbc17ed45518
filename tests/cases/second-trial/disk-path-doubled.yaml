source: https://github.com/broskos/dell-lab/commit/42fcf8e
release: train
key: disk/by-path/disk
kind: Ceph disks
why: The folder of a disk is written twice, so the path names no device.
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
      NodeDataLookup:
        4c4c4544-0051-4a10-8036-b7c04f4b3d32:
          devices:
          - /dev/disk/by-path/pci-0000:3b:00.0-scsi-0:2:1:0
          - /dev/disk/by-path/pci-0000:3b:00.0-scsi-0:2:2:0
fault:
  site.yaml:
  - old: |2
            - /dev/disk/by-path/pci-0000:3b:00.0-scsi-0:2:1:0
    new: |2
            - /dev/disk/by-path/disk/by-path/pci-0000:3b:00.0-scsi-0:2:1:0
