source: https://github.com/CCI-MOC/rhosp-director-config/commit/2d43936
release: train
key: fixed_ips
kind: deployed servers
why: The templates read ip_address from the first fixed IP, and a bare string has none, so the node gets
  no control plane address.
args: --deployed-server --disable-validations -e $THT/environments/deployed-server-environment.yaml -e
  site.yaml
site: train
sound:
  site.yaml: |
    resource_registry:
      OS::TripleO::DeployedServer::ControlPlanePort: /usr/share/openstack-tripleo-heat-templates/deployed-server/deployed-neutron-port.yaml
      OS::TripleO::Network::Ports::ControlPlaneVipPort: /usr/share/openstack-tripleo-heat-templates/deployed-server/deployed-neutron-port.yaml
      OS::TripleO::Network::Ports::RedisVipPort: /usr/share/openstack-tripleo-heat-templates/network/ports/noop.yaml
      OS::TripleO::Network::Ports::OVNDBsVipPort: /usr/share/openstack-tripleo-heat-templates/network/ports/noop.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
      ControlPlaneDefaultRoute: 192.168.24.1
      ControlPlaneSubnetCidr: '24'
      HostnameMap:
        overcloud-controller-0: ctl0
        overcloud-novacompute-0: hv0
      DeployedServerPortMap:
        control_virtual_ip:
          fixed_ips:
          - ip_address: 192.168.24.200
          subnets:
          - cidr: 192.168.24.0/24
          network:
            tags:
            - 192.168.24.0/24
        ctl0-ctlplane:
          fixed_ips:
          - ip_address: 192.168.24.201
          subnets:
          - cidr: 192.168.24.0/24
          network:
            tags:
            - 192.168.24.0/24
        hv0-ctlplane:
          fixed_ips:
          - ip_address: 192.168.24.202
          subnets:
          - cidr: 192.168.24.0/24
          network:
            tags:
            - 192.168.24.0/24
fault:
  site.yaml:
  - old: '- ip_address: 192.168.24.202'
    new: '- 192.168.24.202'
