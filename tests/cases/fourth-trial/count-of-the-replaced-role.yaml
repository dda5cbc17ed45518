source: https://github.com/rh-nfv-int/osp-dev-lab-tht/commit/59e10f6
release: train
key: ControllerCount
kind: roles
why: The controllers now have the role ControllerSriov, and the count is still given for Controller, so
  one is deployed of three.
args: -r roles_data.yaml -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ControllerSriovCount: 3
  roles_data.yaml:
  - old: |
      - name: Controller
    new: |
      - name: ControllerSriov
fault:
  site.yaml:
  - old: ControllerSriovCount
    new: ControllerCount
