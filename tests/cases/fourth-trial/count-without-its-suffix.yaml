source: https://github.com/hjensas/ooo-bp-tripleo-routed-networks-templates-testing/commit/b5f667b
release: train
key: ComputeLeaf1
kind: roles
why: The role's bare name stands for its count, so the role keeps its default of one node.
args: -r roles_data.yaml -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ComputeLeaf1Count: 0
  roles_data.yaml:
  - old: |
      - name: Compute
    new: |
      - name: ComputeLeaf1
fault:
  site.yaml:
  - old: ComputeLeaf1Count
    new: ComputeLeaf1
