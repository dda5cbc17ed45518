source: https://github.com/openstack-k8s-operators/osp-director-dev-tools/commit/e254980
release: wallaby
key: GlanceApiInternal
kind: role lacks a service
why: The role is older than Glance's internal API, at which the internal endpoint now points.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e site.yaml
site: wallaby
fault:
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::GlanceApiInternal
    new: ''
