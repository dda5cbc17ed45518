parameter_defaults:
  NtpServer:
  - ntp.example.org
  ControllerCount: 1
  ControllerNetworkConfigTemplate: /home/stack/nics/controller.j2
  ComputeHCICount: 3
  ComputeHCINetworkConfigTemplate: /home/stack/nics/computehci.j2
