source: https://github.com/openstack-archive/tripleo-heat-templates/commit/9c93826b8
release: wallaby
key: PasswordAuthentication
kind: values
why: Unquoted, no is a boolean. It reaches sshd_config as False, and sshd does not start.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e site.yaml
site: wallaby
sound:
  site.yaml:
  - old: |2
        ComputeCount: 1
    new: |2
        ComputeCount: 1
        PasswordAuthentication: 'no'
fault:
  site.yaml:
  - old: '''no'''
    new: 'no'
