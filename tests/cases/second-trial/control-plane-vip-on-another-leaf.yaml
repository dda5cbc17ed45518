source: https://github.com/broskos/dell-lab/commit/8941b52
release: train
key: VipSubnetMap
kind: routed leaves
why: The controllers are on leaf0 of the control plane, and its virtual IP is still asked of ctlplane-subnet.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ControllerControlPlaneSubnet: leaf0
      ComputeControlPlaneSubnet: leaf1
      VipSubnetMap:
        ctlplane: leaf0
fault:
  site.yaml:
  - old: |2
        VipSubnetMap:
          ctlplane: leaf0
    new: ''
