parameter_defaults:
  NtpServer:
  - ntp.example.org
  ComputeExtraConfig:
    nova::allow_resize_to_same_host: true
