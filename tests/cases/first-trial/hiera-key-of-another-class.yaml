source: https://github.com/redhat-openstack/infrared/commit/e08200501c
release: train
key: nova::allow_resize_to_same_host
kind: hiera key
why: The parameter belongs to nova::compute and nova::api, not to the class nova.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ComputeExtraConfig:
        nova::compute::allow_resize_to_same_host: true
fault:
  site.yaml:
  - old: |2
          nova::compute::allow_resize_to_same_host: true
    new: |2
          nova::allow_resize_to_same_host: true
