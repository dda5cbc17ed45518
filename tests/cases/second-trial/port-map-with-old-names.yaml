source: https://github.com/larsks/esi-ha-tripleo/commit/3202d5e
release: train
key: DeployedServerPortMap
kind: pre-provisioned nodes
why: The keys of the port map are not the nodes' names, so no node has a control plane address.
args: --deployed-server --disable-validations -e $THT/environments/deployed-server-environment.yaml
  -e site.yaml
site: train
sound:
  site.yaml: |
    resource_registry:
      OS::TripleO::DeployedServer::ControlPlanePort: /usr/share/openstack-tripleo-heat-templates/deployed-server/deployed-neutron-port.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      CloudDomain: example.org
      DnsServers:
      - 192.0.2.53
      ControlPlaneDefaultRoute: 192.168.24.1
      HostnameMap:
        overcloud-controller-0: rack1-ctl0
        overcloud-novacompute-0: rack1-cmp0
      DeployedServerPortMap:
        rack1-ctl0-ctlplane:
          fixed_ips:
          - ip_address: 192.168.24.40
          subnets:
          - cidr: 192.168.24.0/24
          network:
            tags:
            - 192.168.24.0/24
        rack1-cmp0-ctlplane:
          fixed_ips:
          - ip_address: 192.168.24.41
          subnets:
          - cidr: 192.168.24.0/24
          network:
            tags:
            - 192.168.24.0/24
fault:
  site.yaml:
  - old: |2
          rack1-ctl0-ctlplane:
    new: |2
          ctl0-ctlplane:
  - old: |2
          rack1-cmp0-ctlplane:
    new: |2
          cmp0-ctlplane:
