source: https://github.com/redhat-openstack/infrared/commit/722196be78
release: train
key: br-ex
kind: bridge mapping against NIC
why: OVN routes floating IPs on each hypervisor by default, and the layout of these has no br-ex.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e $THT/environments/services/neutron-ovn-dvr-ha.yaml -e $THT/environments/docker-ha.yaml -e site.yaml
site: train
sound:
  nics/compute.yaml:
  - old: |2
                    - type: ovs_bridge
                      name: br-ex
                      use_dhcp: false
    new: |2
                    - type: ovs_bridge
                      name: br-isolated
                      use_dhcp: false
  - old: |2
                            get_param: StorageIpSubnet
      outputs:
    new: |2
                            get_param: StorageIpSubnet
                    - type: ovs_bridge
                      name: br-ex
                      use_dhcp: false
                      members:
                      - type: interface
                        name: nic3
                        primary: true
      outputs:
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
  nics/compute.yaml:
  - old: |2
                    - type: ovs_bridge
                      name: br-ex
    new: |2
                    - type: interface
                      name: nic3
  - old: |2
                      members:
                      - type: interface
                        name: nic3
                        primary: true
    new: ''
