# Nodes: 1 Controller and 1 Compute
# Composed by compose-env from the spec k8s, for Wallaby.
#
# With this file saved as env.yaml, deploy it with:
#   openstack overcloud deploy \
#     --templates /usr/share/openstack-tripleo-heat-templates \
#     -b baremetal_deployment.yaml \
#     -e env.yaml
#
# The undercloud's control plane must have 192.168.24.0/24 (ctlplane-subnet).

resource_registry:
  # Services of compose-env's own
  OS::TripleO::Services::Kubernetes::Master: ../../services/kubernetes-master.yaml
  OS::TripleO::Services::Kubernetes::Worker: ../../services/kubernetes-worker.yaml

  # Services that are on by default, which no role needs
  OS::TripleO::Services::Apache: OS::Heat::None
  OS::TripleO::Services::BlockStorageCinderVolume: OS::Heat::None
  OS::TripleO::Services::BootParams: OS::Heat::None
  OS::TripleO::Services::CACerts: OS::Heat::None
  OS::TripleO::Services::CinderApi: OS::Heat::None
  OS::TripleO::Services::CinderScheduler: OS::Heat::None
  OS::TripleO::Services::CinderVolume: OS::Heat::None
  OS::TripleO::Services::Clustercheck: OS::Heat::None
  OS::TripleO::Services::ContainerImagePrepare: OS::Heat::None
  OS::TripleO::Services::ContainersLogrotateCrond: OS::Heat::None
  OS::TripleO::Services::GlanceApi: OS::Heat::None
  OS::TripleO::Services::GlanceApiInternal: OS::Heat::None
  OS::TripleO::Services::HAproxy: OS::Heat::None
  OS::TripleO::Services::HeatApi: OS::Heat::None
  OS::TripleO::Services::HeatApiCfn: OS::Heat::None
  OS::TripleO::Services::HeatApiCloudwatch: OS::Heat::None
  OS::TripleO::Services::HeatEngine: OS::Heat::None
  OS::TripleO::Services::Horizon: OS::Heat::None
  OS::TripleO::Services::Iscsid: OS::Heat::None
  OS::TripleO::Services::Keystone: OS::Heat::None
  OS::TripleO::Services::Memcached: OS::Heat::None
  OS::TripleO::Services::MySQL: OS::Heat::None
  OS::TripleO::Services::MySQLClient: OS::Heat::None
  OS::TripleO::Services::NeutronApi: OS::Heat::None
  OS::TripleO::Services::NeutronCorePlugin: OS::Heat::None
  OS::TripleO::Services::NeutronCorePluginML2OVN: OS::Heat::None
  OS::TripleO::Services::NeutronCorePluginNuage: OS::Heat::None
  OS::TripleO::Services::NeutronNuageVrs: OS::Heat::None
  OS::TripleO::Services::NovaApi: OS::Heat::None
  OS::TripleO::Services::NovaCompute: OS::Heat::None
  OS::TripleO::Services::NovaConductor: OS::Heat::None
  OS::TripleO::Services::NovaLibvirt: OS::Heat::None
  OS::TripleO::Services::NovaLibvirtGuests: OS::Heat::None
  OS::TripleO::Services::NovaLibvirtLegacy: OS::Heat::None
  OS::TripleO::Services::NovaManager: OS::Heat::None
  OS::TripleO::Services::NovaMetadata: OS::Heat::None
  OS::TripleO::Services::NovaMigrationTarget: OS::Heat::None
  OS::TripleO::Services::NovaScheduler: OS::Heat::None
  OS::TripleO::Services::NovaVncProxy: OS::Heat::None
  OS::TripleO::Services::OVNController: OS::Heat::None
  OS::TripleO::Services::OVNDBs: OS::Heat::None
  OS::TripleO::Services::OVNMetadataAgent: OS::Heat::None
  OS::TripleO::Services::OsloMessagingNotify: OS::Heat::None
  OS::TripleO::Services::OsloMessagingRpc: OS::Heat::None
  OS::TripleO::Services::Pacemaker: OS::Heat::None
  OS::TripleO::Services::PacemakerRemote: OS::Heat::None
  OS::TripleO::Services::PlacementApi: OS::Heat::None
  OS::TripleO::Services::SwiftProxy: OS::Heat::None
  OS::TripleO::Services::SwiftRingBuilder: OS::Heat::None
  OS::TripleO::Services::SwiftStorage: OS::Heat::None
  OS::TripleO::Services::TimeMaster: OS::Heat::None
  OS::TripleO::Services::Tmpwatch: OS::Heat::None
  OS::TripleO::Services::Tuned: OS::Heat::None

parameter_defaults:
  # The role Controller
  ControllerCount: 1
  # Wallaby has Podman in place of Docker and Timesync in place of Ntp.
  ControllerServices:
    - OS::TripleO::Services::Podman
    - OS::TripleO::Services::Kernel
    - OS::TripleO::Services::Timesync
    - OS::TripleO::Services::Snmp
    - OS::TripleO::Services::Timezone
    - OS::TripleO::Services::TripleoPackages
    - OS::TripleO::Services::TripleoFirewall
    - OS::TripleO::Services::Sshd
    - OS::TripleO::Services::Kubernetes::Master
    - OS::TripleO::Services::Kubernetes::Worker

  # The role Compute
  ComputeCount: 1
  # Wallaby has Podman in place of Docker and Timesync in place of Ntp.
  ComputeServices:
    - OS::TripleO::Services::Podman
    - OS::TripleO::Services::Kernel
    - OS::TripleO::Services::Timesync
    - OS::TripleO::Services::Snmp
    - OS::TripleO::Services::Timezone
    - OS::TripleO::Services::TripleoPackages
    - OS::TripleO::Services::TripleoFirewall
    - OS::TripleO::Services::Sshd
    - OS::TripleO::Services::Kubernetes::Worker

  # NIC layouts
  ControllerNetworkConfigTemplate: templates/ci/multinode.j2
  ComputeNetworkConfigTemplate: templates/ci/multinode.j2

  # So that a deploy leaves Kubespray's work alone
  SELinuxMode: permissive

  # Kubespray
  KubesprayVersion: v2.31.0
  KubesprayGroups: {masters: kube_control_plane, workers: kube_node, etcd: etcd, cluster: k8s_cluster}
  KubesprayVars:
    kube_network_plugin: calico
    kube_proxy_mode: iptables
    kubeconfig_localhost: true
    runc_package_name: runc-stays-for-podman
    runc_bin_dir: /usr/bin

  # Kubernetes ports. `network` stands for that network's ranges in the deploy.
  KubernetesMasterFirewallRules:
    200 k8s api: {proto: tcp, dport: [6443]}
    200 k8s control plane (ctlplane): {proto: tcp, dport: [10257, 10259], network: ctlplane}
    200 k8s control plane (pods): {proto: tcp, dport: [10257, 10259], source: 10.233.64.0/18}
    200 k8s etcd clients: {proto: tcp, dport: [2379], network: ctlplane}
    200 k8s etcd peers: {proto: tcp, dport: [2380], network: ctlplane}
  KubernetesWorkerFirewallRules:
    200 k8s kubelet (ctlplane): {proto: tcp, dport: [10250], network: ctlplane}
    200 k8s kubelet (pods): {proto: tcp, dport: [10250], source: 10.233.64.0/18}
    200 k8s calico vxlan: {proto: udp, dport: [4789], network: ctlplane, state: []}
    200 k8s dns cache tcp: {proto: tcp, dport: [53], source: 10.233.64.0/18, state: []}
    200 k8s dns cache udp: {proto: udp, dport: [53], source: 10.233.64.0/18, state: []}
    200 k8s node ports tcp: {proto: tcp, dport: [30000-32767]}
    200 k8s node ports udp: {proto: udp, dport: [30000-32767]}
