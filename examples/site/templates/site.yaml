parameter_defaults:
  CloudDomain: example.org
  DnsServers: [192.0.2.53]
  NtpServer: [ntp.example.org]
  TimeZone: UTC
  ComputeParameters:
    NovaReservedHostMemory: 8192
