source: https://github.com/redhat-openstack/infrared/commit/2dd463f73d
release: train
key: ControlPlaneStaticRoutes
kind: NIC layout
why: The role passes this property to its layout, which does not declare it, so Heat rejects the resource.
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
  nics/compute.yaml:
  - old: |2
        ControlPlaneStaticRoutes:
          type: json
          default: []
    new: ''
