# What an undercloud and its client give every deploy.
resource_registry:
  OS::Neutron::Port: port.yaml
  OS::TripleO::DeployedServer::ControlPlanePort: port.yaml
  OS::TripleO::Network::Ports::ControlPlaneVipPort: port.yaml
  OS::TripleO::DeployedServer::Bootstrap: OS::Heat::None
  OS::TripleO::OVNMacAddressNetwork: OS::Heat::None
  OS::TripleO::OVNMacAddressPort: OS::Heat::None
  OS::TripleO::WorkflowSteps: OS::Heat::None

parameter_defaults:
  RootStackName: overcloud
  StackAction: CREATE
  DeployIdentifier: '1'
  UpdateIdentifier: ''
  SoftwareConfigTransport: POLL_SERVER_HEAT
  CephClusterFSID: 11111111-2222-3333-4444-555555555555
  ControlPlaneDefaultRoute: 192.0.2.1
  EC2MetadataIp: 192.0.2.1
  CtlplaneNetworkAttributes:
    network:
      mtu: 1500
      tags: [192.0.2.0/24]
    subnets:
      ctlplane-subnet:
        cidr: 192.0.2.0/24
        gateway_ip: 192.0.2.1
        ip_version: 4
        dns_nameservers: []
        host_routes: []
