# Kubernetes on the two nodes of a multinode CI job
# Composed by compose-env from the spec multinode-k8s, for Queens.
#
# With this file saved as env.yaml, deploy it with:
#   openstack overcloud deploy \
#     --templates /usr/share/openstack-tripleo-heat-templates \
#     --config-download \
#     --deployed-server \
#     --disable-validations \
#     -r roles_data.yaml \
#     -e /usr/share/openstack-tripleo-heat-templates/environments/config-download-environment.yaml \
#     -e /usr/share/openstack-tripleo-heat-templates/environments/deployed-server-environment.yaml \
#     -e /usr/share/openstack-tripleo-heat-templates/environments/deployed-server-bootstrap-environment-centos.yaml \
#     -e env.yaml
#
# The undercloud's control plane must have 192.168.24.0/24 (ctlplane-subnet).

resource_registry:
  # NIC layouts
  OS::TripleO::Controller::Net::SoftwareConfig: /usr/share/openstack-tripleo-heat-templates/ci/common/net-config-multinode.yaml
  OS::TripleO::Compute::Net::SoftwareConfig: /usr/share/openstack-tripleo-heat-templates/ci/common/net-config-multinode.yaml

  # Nodes that already run
  OS::TripleO::DeployedServer::ControlPlanePort: /usr/share/openstack-tripleo-heat-templates/deployed-server/deployed-neutron-port.yaml

  # Services of compose-env's own
  OS::TripleO::Services::Kubernetes::Master: ../services/kubernetes-master.yaml
  OS::TripleO::Services::Kubernetes::Worker: ../services/kubernetes-worker.yaml

  # Services that are on by default, which no role needs
  OS::TripleO::Services::AodhApi: OS::Heat::None
  OS::TripleO::Services::AodhEvaluator: OS::Heat::None
  OS::TripleO::Services::AodhListener: OS::Heat::None
  OS::TripleO::Services::AodhNotifier: OS::Heat::None
  OS::TripleO::Services::Apache: OS::Heat::None
  OS::TripleO::Services::BlockStorageCinderVolume: OS::Heat::None
  OS::TripleO::Services::CACerts: OS::Heat::None
  OS::TripleO::Services::CeilometerAgentCentral: OS::Heat::None
  OS::TripleO::Services::CeilometerAgentIpmi: OS::Heat::None
  OS::TripleO::Services::CeilometerAgentNotification: OS::Heat::None
  OS::TripleO::Services::CeilometerApi: OS::Heat::None
  OS::TripleO::Services::CeilometerCollector: OS::Heat::None
  OS::TripleO::Services::CeilometerExpirer: OS::Heat::None
  OS::TripleO::Services::CinderApi: OS::Heat::None
  OS::TripleO::Services::CinderScheduler: OS::Heat::None
  OS::TripleO::Services::CinderVolume: OS::Heat::None
  OS::TripleO::Services::ComputeCeilometerAgent: OS::Heat::None
  OS::TripleO::Services::ComputeNeutronCorePlugin: OS::Heat::None
  OS::TripleO::Services::ComputeNeutronOvsAgent: OS::Heat::None
  OS::TripleO::Services::ContainersLogrotateCrond: OS::Heat::None
  OS::TripleO::Services::GlanceApi: OS::Heat::None
  OS::TripleO::Services::GlanceRegistry: OS::Heat::None
  OS::TripleO::Services::GnocchiApi: OS::Heat::None
  OS::TripleO::Services::GnocchiMetricd: OS::Heat::None
  OS::TripleO::Services::GnocchiStatsd: OS::Heat::None
  OS::TripleO::Services::HAproxy: OS::Heat::None
  OS::TripleO::Services::HeatApi: OS::Heat::None
  OS::TripleO::Services::HeatApiCfn: OS::Heat::None
  OS::TripleO::Services::HeatApiCloudwatch: OS::Heat::None
  OS::TripleO::Services::HeatEngine: OS::Heat::None
  OS::TripleO::Services::Horizon: OS::Heat::None
  OS::TripleO::Services::Iscsid: OS::Heat::None
  OS::TripleO::Services::Keepalived: OS::Heat::None
  OS::TripleO::Services::Keystone: OS::Heat::None
  OS::TripleO::Services::Memcached: OS::Heat::None
  OS::TripleO::Services::MongoDb: OS::Heat::None
  OS::TripleO::Services::Multipathd: OS::Heat::None
  OS::TripleO::Services::MySQL: OS::Heat::None
  OS::TripleO::Services::MySQLClient: OS::Heat::None
  OS::TripleO::Services::NeutronApi: OS::Heat::None
  OS::TripleO::Services::NeutronCorePlugin: OS::Heat::None
  OS::TripleO::Services::NeutronCorePluginNuage: OS::Heat::None
  OS::TripleO::Services::NeutronDhcpAgent: OS::Heat::None
  OS::TripleO::Services::NeutronL3Agent: OS::Heat::None
  OS::TripleO::Services::NeutronMetadataAgent: OS::Heat::None
  OS::TripleO::Services::NeutronOvsAgent: OS::Heat::None
  OS::TripleO::Services::NeutronServer: OS::Heat::None
  OS::TripleO::Services::NovaApi: OS::Heat::None
  OS::TripleO::Services::NovaCompute: OS::Heat::None
  OS::TripleO::Services::NovaConductor: OS::Heat::None
  OS::TripleO::Services::NovaConsoleauth: OS::Heat::None
  OS::TripleO::Services::NovaLibvirt: OS::Heat::None
  OS::TripleO::Services::NovaLibvirtGuests: OS::Heat::None
  OS::TripleO::Services::NovaMetadata: OS::Heat::None
  OS::TripleO::Services::NovaMigrationTarget: OS::Heat::None
  OS::TripleO::Services::NovaPlacement: OS::Heat::None
  OS::TripleO::Services::NovaScheduler: OS::Heat::None
  OS::TripleO::Services::NovaVncProxy: OS::Heat::None
  OS::TripleO::Services::PankoApi: OS::Heat::None
  OS::TripleO::Services::Qdr: OS::Heat::None
  OS::TripleO::Services::RabbitMQ: OS::Heat::None
  OS::TripleO::Services::Redis: OS::Heat::None
  OS::TripleO::Services::SwiftProxy: OS::Heat::None
  OS::TripleO::Services::SwiftRingBuilder: OS::Heat::None
  OS::TripleO::Services::SwiftStorage: OS::Heat::None
  OS::TripleO::Services::Tmpwatch: OS::Heat::None
  OS::TripleO::Services::Tuned: OS::Heat::None

parameter_defaults:
  # The role Controller
  ControllerCount: 1
  ControllerServices:
    - OS::TripleO::Services::Docker
    - OS::TripleO::Services::Kernel
    - OS::TripleO::Services::Ntp
    - OS::TripleO::Services::Snmp
    - OS::TripleO::Services::Timezone
    - OS::TripleO::Services::TripleoPackages
    - OS::TripleO::Services::TripleoFirewall
    - OS::TripleO::Services::Sshd
    - OS::TripleO::Services::Kubernetes::Master
    - OS::TripleO::Services::Kubernetes::Worker

  # The role Compute
  ComputeCount: 1
  ComputeServices:
    - OS::TripleO::Services::Docker
    - OS::TripleO::Services::Kernel
    - OS::TripleO::Services::Ntp
    - OS::TripleO::Services::Snmp
    - OS::TripleO::Services::Timezone
    - OS::TripleO::Services::TripleoPackages
    - OS::TripleO::Services::TripleoFirewall
    - OS::TripleO::Services::Sshd
    - OS::TripleO::Services::Kubernetes::Worker

  # Nodes that already run
  DeployedServerPortMap:
    overcloud-controller-0-ctlplane:
      fixed_ips:
        - {ip_address: 192.168.24.30}
      subnets:
        - {cidr: 192.168.24.0/24, gateway_ip: 192.168.24.1}
    overcloud-novacompute-0-ctlplane:
      fixed_ips:
        - {ip_address: 192.168.24.31}
      subnets:
        - {cidr: 192.168.24.0/24, gateway_ip: 192.168.24.1}

  # What the NIC layouts are not passed
  ControlPlaneSubnetCidr: '24'

  # Kubespray
  KubesprayVersion: v2.4.0
  KubesprayGroups: {masters: kube-master, workers: kube-node, etcd: etcd, cluster: k8s-cluster}
  KubesprayVars:
    loadbalancer_apiserver_localhost: false
    kube_network_plugin: calico
    kubeconfig_localhost: true
    kubelet_fail_swap_on: false

  # Kubernetes ports. `network` stands for that network's ranges in the deploy.
  KubernetesMasterFirewallRules:
    200 k8s api: {proto: tcp, dport: [6443]}
    200 k8s etcd clients: {proto: tcp, dport: [2379], network: ctlplane}
    200 k8s etcd peers: {proto: tcp, dport: [2380], network: ctlplane}
  KubernetesWorkerFirewallRules:
    200 k8s kubelet (ctlplane): {proto: tcp, dport: [10250], network: ctlplane}
    200 k8s kubelet (pods): {proto: tcp, dport: [10250], source: 10.233.64.0/18}
    200 k8s calico bgp: {proto: tcp, dport: [179], network: ctlplane}
    200 k8s calico ipip: {proto: ipv4, network: ctlplane}
    200 k8s node ports tcp: {proto: tcp, dport: [30000-32767]}
    200 k8s node ports udp: {proto: udp, dport: [30000-32767]}

  # The spec's own parameters
  Debug: true
