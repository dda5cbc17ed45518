source: https://github.com/redhat-openstack/infrared/commit/28b0135f79
release: train
key: 203.0.113.181
kind: addresses
why: Two controllers get the same external address.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e $THT/environments/docker-ha.yaml -e site.yaml
site: train
sound:
  site.yaml: |
    resource_registry:
      OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
      OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
      OS::TripleO::Controller::Ports::StoragePort: /usr/share/openstack-tripleo-heat-templates/network/ports/storage_from_pool.yaml
      OS::TripleO::Controller::Ports::StorageMgmtPort: /usr/share/openstack-tripleo-heat-templates/network/ports/storage_mgmt_from_pool.yaml
      OS::TripleO::Controller::Ports::InternalApiPort: /usr/share/openstack-tripleo-heat-templates/network/ports/internal_api_from_pool.yaml
      OS::TripleO::Controller::Ports::TenantPort: /usr/share/openstack-tripleo-heat-templates/network/ports/tenant_from_pool.yaml
      OS::TripleO::Controller::Ports::ExternalPort: /usr/share/openstack-tripleo-heat-templates/network/ports/external_from_pool.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
      ControllerCount: 3
      ComputeCount: 1
      ControllerIPs:
        storage:
        - 10.31.0.180
        - 10.31.0.181
        - 10.31.0.182
        storage_mgmt:
        - 10.41.0.180
        - 10.41.0.181
        - 10.41.0.182
        internal_api:
        - 10.21.0.180
        - 10.21.0.181
        - 10.21.0.182
        tenant:
        - 10.51.0.180
        - 10.51.0.181
        - 10.51.0.182
        external:
        - 203.0.113.180
        - 203.0.113.181
        - 203.0.113.182
fault:
  site.yaml:
  - old: |2
          - 203.0.113.182
    new: |2
          - 203.0.113.181
