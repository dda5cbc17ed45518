source: https://github.com/redhat-openstack/infrared/commit/780a3671bf
release: train
key: external.yaml
kind: missing file
why: Port templates are rendered under each network's lower-case name, so this one no longer exists.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e site.yaml
site: train
sound:
  network_data.yaml:
  - old: |2
        name_lower: external
    new: |2
        name_lower: outside
        service_net_map_replace: external
  roles_data.yaml:
  - old: 'subnet: external_subnet'
    new: 'subnet: outside_subnet'
  site.yaml: |
    resource_registry:
      OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
      OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
      OS::TripleO::Controller::Ports::ExternalPort: /usr/share/openstack-tripleo-heat-templates/network/ports/outside.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
fault:
  site.yaml:
  - old: ports/outside.yaml
    new: ports/external.yaml
