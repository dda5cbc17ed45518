parameter_defaults:
  NtpServer:
  - ntp.example.org
  ComputeExtraConfig:
    tripleo::profile::base::metrics::collectd::amqp_host: '%{hiera(''internal_api'')}'
