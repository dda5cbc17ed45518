parameter_defaults:
  NtpServer:
  - ntp.example.org
  ControllerCount: 1
  ControllerNetworkConfigTemplate: /home/stack/nics/controller.j2
  ComputeCount: 1
  ComputeNetworkConfigTemplate: /home/stack/nics/compute.j2
