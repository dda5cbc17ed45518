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
