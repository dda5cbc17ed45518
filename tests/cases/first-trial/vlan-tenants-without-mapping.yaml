source: https://github.com/redhat-openstack/infrared/commit/a5a9284a39
release: train
key: NeutronBridgeMappings
kind: bridge mappings
why: Tenant networks are VLANs, and the computes map no physical network, so no port binds there.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e site.yaml
site: train
sound:
  nics/compute.yaml:
  - old: |2
                      name: br-ex
    new: |2
                      name: br-isolated
  nics/controller.yaml:
  - old: |2
                    - type: ovs_bridge
                      name: br-ex
                      use_dhcp: false
    new: |2
                    - type: ovs_bridge
                      name: br-isolated
                      use_dhcp: false
  - old: |2
                            get_param: TenantIpSubnet
      outputs:
    new: |2
                            get_param: TenantIpSubnet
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
      NeutronNetworkType: vlan
      NeutronEnableDVR: false
      NeutronNetworkVLANRanges: tenant:1000:2000
      ControllerParameters:
        NeutronBridgeMappings: datacentre:br-ex,tenant:br-isolated
      ComputeParameters:
        NeutronBridgeMappings: tenant:br-isolated
fault:
  site.yaml:
  - old: |2
          NeutronBridgeMappings: tenant:br-isolated
    new: |2
          NeutronBridgeMappings: ''
