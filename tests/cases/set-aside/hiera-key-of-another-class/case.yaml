source: https://github.com/redhat-openstack/infrared/commit/e08200501c
release: train
args:
- -e
- site.yaml
key: nova::allow_resize_to_same_host
kind: hiera key
why: The parameter belongs to nova::compute and nova::api, not to the class nova.
