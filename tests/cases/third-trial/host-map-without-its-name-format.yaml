source: https://github.com/openstack-k8s-operators/install_yamls/commit/75ede13
release: train
key: HostnameMap
kind: host names
why: The map's keys follow a name format that is not set, so they match no compute node.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ComputeCount: 2
      ComputeHostnameFormat: '%stackname%-compute-%index%'
      HostnameMap:
        overcloud-controller-0: ctl0
        overcloud-compute-0: hv0
        overcloud-compute-1: hv1
fault:
  site.yaml:
  - old: |2
        ComputeHostnameFormat: '%stackname%-compute-%index%'
    new: ''
