source: https://github.com/hjensas/ooo-bp-tripleo-routed-networks-templates-testing/commit/b87ba15
release: train
key: internal_api_leaf
kind: roles
why: The role names a subnet that its network does not have.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e site.yaml
site: train
sound:
  site.yaml: |
    resource_registry:
      OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
      OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
fault:
  roles_data.yaml:
  - old: |2-
            subnet: internal_api_subnet
          Tenant:
    new: |2-
            subnet: internal_api_leaf
          Tenant:
