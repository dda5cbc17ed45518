parameter_defaults:
  NtpServer:
  - ntp.example.org
  ComputeExtraConfig:
    nova::compute::allow_resize_to_same_host: true
