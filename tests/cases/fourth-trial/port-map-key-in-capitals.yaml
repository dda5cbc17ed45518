source: https://github.com/openstack-archive/tripleo-ansible/commit/0e9b0ea0
release: wallaby
key: DeployedServerPortMap
kind: deployed servers
why: The port map is searched by the host name in lower case, so a key with capitals is never found.
args: --deployed-server -e $THT/environments/deployed-server-environment.yaml -e site.yaml
site: wallaby
sound:
  site.yaml: |
    resource_registry:
      OS::TripleO::DeployedServer::ControlPlanePort: /usr/share/openstack-tripleo-heat-templates/deployed-server/deployed-neutron-port.yaml
      OS::TripleO::Network::Ports::ControlPlaneVipPort: /usr/share/openstack-tripleo-heat-templates/deployed-server/deployed-neutron-port.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      HostnameMap:
        overcloud-controller-0: ctl0
        overcloud-novacompute-0: HV0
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
  - old: hv0-ctlplane
    new: HV0-ctlplane
