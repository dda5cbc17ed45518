source: https://github.com/cjeanner/tripleo-lab/commit/8a756dd
release: wallaby
key: CloudNameStorageManagementEast
kind: TLS names
why: Only the stock network's name is spelt out as Management, so this parameter does not exist.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e site.yaml
site: wallaby
sound:
  network_data.yaml:
  - old: |
      - name: StorageMgmt
    new: |
      - name: StorageMgmtEast
  roles_data.yaml:
  - old: |2
          StorageMgmt:
    new: |2
          StorageMgmtEast:
  site.yaml:
  - old: |2
        ComputeNetworkConfigTemplate: /home/stack/nics/compute.j2
    new: |2
        ComputeNetworkConfigTemplate: /home/stack/nics/compute.j2
        CloudDomain: example.org
        CloudNameStorageMgmtEast: east.storagemgmt.example.org
fault:
  site.yaml:
  - old: |2
        CloudNameStorageMgmtEast: east.storagemgmt.example.org
    new: |2
        CloudNameStorageManagementEast: east.storagemgmt.example.org
