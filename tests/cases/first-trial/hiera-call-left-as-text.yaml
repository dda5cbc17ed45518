source: https://github.com/openstack-archive/tripleo-heat-templates/commit/0bbd78b5b
release: train
key: amqp_host
kind: hiera value
why: Without %{...} around it the look-up is plain text, which becomes the host name.
args: -e $THT/environments/metrics/collectd-write-qdr.yaml -e $THT/environments/metrics/qdr-edge-only.yaml
  -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ComputeExtraConfig:
        tripleo::profile::base::metrics::collectd::amqp_host: '%{hiera(''internal_api'')}'
fault:
  site.yaml:
  - old: |2
          tripleo::profile::base::metrics::collectd::amqp_host: '%{hiera(''internal_api'')}'
    new: |2
          tripleo::profile::base::metrics::collectd::amqp_host: hiera('internal_api')
