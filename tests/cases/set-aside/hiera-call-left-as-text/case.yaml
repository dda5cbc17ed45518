source: https://github.com/openstack-archive/tripleo-heat-templates/commit/0bbd78b5b
release: train
args:
- -e
- /usr/share/openstack-tripleo-heat-templates/environments/metrics/collectd-write-qdr.yaml
- -e
- /usr/share/openstack-tripleo-heat-templates/environments/metrics/qdr-edge-only.yaml
- -e
- site.yaml
key: amqp_host
kind: hiera value
why: Without %{...} around it the look-up is plain text, which becomes the host name.
