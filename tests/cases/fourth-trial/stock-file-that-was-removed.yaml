source: https://github.com/redhat-openstack/infrared/commit/bdc6b7a9aa
release: wallaby
key: disable-panko
kind: files
why: The release no longer has this environment file.
args: --answers-file answers.yaml -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b
  baremetal.yaml --network-config
site: wallaby
sound:
  answers.yaml: |
    templates: /usr/share/openstack-tripleo-heat-templates
    environments:
    - /usr/share/openstack-tripleo-heat-templates/environments/disable-telemetry.yaml
    - site.yaml
fault:
  answers.yaml:
  - old: |
      - site.yaml
    new: |
      - /usr/share/openstack-tripleo-heat-templates/environments/disable-panko.yaml
      - site.yaml
