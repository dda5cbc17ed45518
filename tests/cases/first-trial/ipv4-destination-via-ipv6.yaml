source: https://github.com/openstack-archive/tripleo-heat-templates/commit/066fd3a36
release: train
key: 0.0.0.0/0
kind: NIC content
why: A route to 0.0.0.0/0 cannot go through an IPv6 next hop, so the controllers get no default route.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e site.yaml
site: train
sound:
  network_data.yaml:
  - old: |2
        ip_subnet: 203.0.113.0/24
        allocation_pools:
        - start: 203.0.113.20
          end: 203.0.113.99
        gateway_ip: 203.0.113.1
    new: |2
        ipv6: true
        ipv6_subnet: 2001:db8:11::/64
        ipv6_allocation_pools:
        - start: 2001:db8:11::20
          end: 2001:db8:11::99
        gateway_ipv6: 2001:db8:11::1
  nics/controller.yaml:
  - old: |2
          default: 203.0.113.1
    new: |2
          default: 2001:db8:11::1
  - old: |2
                        - default: true
    new: |2
                        - ip_netmask: ::/0
  site.yaml: |
    resource_registry:
      OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
      OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
      ControllerCount: 1
      ComputeCount: 1
fault:
  nics/controller.yaml:
  - old: |2
                        - ip_netmask: ::/0
    new: |2
                        - ip_netmask: 0.0.0.0/0
