source: https://github.com/redhat-openstack/infrared/commit/cd43811373
release: train
key: ControllerExtraConfig
kind: hiera
why: The map is opened twice in one file, and the first one is lost.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ControllerExtraConfig:
        nova::rpc_response_timeout: 120
        neutron::rpc_response_timeout: 120
fault:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ControllerExtraConfig:
        nova::rpc_response_timeout: 120
      ControllerExtraConfig:
        neutron::rpc_response_timeout: 120
