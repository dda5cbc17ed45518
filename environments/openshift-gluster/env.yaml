# One OpenShift master, three workers with GlusterFS, and the service broker
# Composed by compose-env from the spec openshift-gluster, for Stein.
#
# With this file saved as env.yaml, deploy it with:
#   openstack overcloud deploy \
#     --templates /usr/share/openstack-tripleo-heat-templates \
#     -e /usr/share/openstack-tripleo-heat-templates/environments/openshift.yaml \
#     -e env.yaml
#
# The undercloud's control plane must have 192.0.2.0/24 (ctlplane-subnet).

resource_registry:
  # Services of compose-env's own
  OS::TripleO::Services::RoleFirewall: ../services/role-firewall.yaml

  # Services that the spec names, which are off by default
  OS::TripleO::Services::OpenShift::GlusterFS: /usr/share/openstack-tripleo-heat-templates/extraconfig/services/openshift-cns.yaml

  # Services that are on by default, which no role needs
  OS::TripleO::Services::AodhApi: OS::Heat::None
  OS::TripleO::Services::AodhEvaluator: OS::Heat::None
  OS::TripleO::Services::AodhListener: OS::Heat::None
  OS::TripleO::Services::AodhNotifier: OS::Heat::None
  OS::TripleO::Services::Apache: OS::Heat::None
  OS::TripleO::Services::BlockStorageCinderVolume: OS::Heat::None
  OS::TripleO::Services::BootParams: OS::Heat::None
  OS::TripleO::Services::CACerts: OS::Heat::None
  OS::TripleO::Services::CeilometerAgentCentral: OS::Heat::None
  OS::TripleO::Services::CeilometerAgentIpmi: OS::Heat::None
  OS::TripleO::Services::CeilometerAgentNotification: OS::Heat::None
  OS::TripleO::Services::CertmongerUser: OS::Heat::None
  OS::TripleO::Services::CinderApi: OS::Heat::None
  OS::TripleO::Services::CinderScheduler: OS::Heat::None
  OS::TripleO::Services::CinderVolume: OS::Heat::None
  OS::TripleO::Services::ComputeCeilometerAgent: OS::Heat::None
  OS::TripleO::Services::ContainersLogrotateCrond: OS::Heat::None
  OS::TripleO::Services::GlanceApi: OS::Heat::None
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
  OS::TripleO::Services::Kubernetes::Master: OS::Heat::None
  OS::TripleO::Services::Kubernetes::Worker: OS::Heat::None
  OS::TripleO::Services::Memcached: OS::Heat::None
  OS::TripleO::Services::Multipathd: OS::Heat::None
  OS::TripleO::Services::MySQL: OS::Heat::None
  OS::TripleO::Services::MySQLClient: OS::Heat::None
  OS::TripleO::Services::NeutronApi: OS::Heat::None
  OS::TripleO::Services::NeutronCorePlugin: OS::Heat::None
  OS::TripleO::Services::NeutronCorePluginNuage: OS::Heat::None
  OS::TripleO::Services::NeutronNuageVrs: OS::Heat::None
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
  OS::TripleO::Services::Ntp: OS::Heat::None
  OS::TripleO::Services::OVNController: OS::Heat::None
  OS::TripleO::Services::OVNDBs: OS::Heat::None
  OS::TripleO::Services::OVNMetadataAgent: OS::Heat::None
  OS::TripleO::Services::OsloMessagingNotify: OS::Heat::None
  OS::TripleO::Services::OsloMessagingRpc: OS::Heat::None
  OS::TripleO::Services::PankoApi: OS::Heat::None
  OS::TripleO::Services::Redis: OS::Heat::None
  OS::TripleO::Services::SwiftProxy: OS::Heat::None
  OS::TripleO::Services::SwiftRingBuilder: OS::Heat::None
  OS::TripleO::Services::SwiftStorage: OS::Heat::None
  OS::TripleO::Services::Tmpwatch: OS::Heat::None
  OS::TripleO::Services::Tuned: OS::Heat::None

parameter_defaults:
  # The role Controller
  ControllerCount: 1
  # Stein has Timesync in place of Ntp.
  ControllerServices:
    - OS::TripleO::Services::Docker
    - OS::TripleO::Services::Kernel
    - OS::TripleO::Services::Timesync
    - OS::TripleO::Services::Snmp
    - OS::TripleO::Services::Timezone
    - OS::TripleO::Services::TripleoPackages
    - OS::TripleO::Services::TripleoFirewall
    - OS::TripleO::Services::Sshd
    - OS::TripleO::Services::OpenShift::Master
    - OS::TripleO::Services::ContainerImagePrepare
    - OS::TripleO::Services::RoleFirewall
    - OS::TripleO::Services::OpenShift::Infra
  ControllerParameters:
    OpenShiftNodeGroupName: node-config-master-infra
    DockerSkipUpdateReconfiguration: true

  # The role Compute
  ComputeCount: 3
  # Stein has Timesync in place of Ntp.
  ComputeServices:
    - OS::TripleO::Services::Docker
    - OS::TripleO::Services::Kernel
    - OS::TripleO::Services::Timesync
    - OS::TripleO::Services::Snmp
    - OS::TripleO::Services::Timezone
    - OS::TripleO::Services::TripleoPackages
    - OS::TripleO::Services::TripleoFirewall
    - OS::TripleO::Services::Sshd
    - OS::TripleO::Services::OpenShift::Worker
    - OS::TripleO::Services::RoleFirewall
    - OS::TripleO::Services::OpenShift::GlusterFS
  ComputeParameters:
    OpenShiftNodeGroupName: node-config-compute
    OpenShiftGlusterDisks: [/dev/vdb]
    DockerSkipUpdateReconfiguration: true

  # Host names, in the stack overcloud
  HostnameMap:
    overcloud-controller-0: master-0
    overcloud-novacompute-0: worker-0
    overcloud-novacompute-1: worker-1
    overcloud-novacompute-2: worker-2

  # Fixed addresses. Each list goes by the node's index.
  ControllerIPs:
    ctlplane: [192.0.2.11]
  ComputeIPs:
    ctlplane: [192.0.2.31, 192.0.2.32, 192.0.2.33]

  # The container engine that the roles install
  ContainerCli: docker

  # OpenShift 3.11
  OpenShiftDeploymentType: origin
  OpenShiftGlobalVariables:
    openshift_master_cluster_hostname: master-0
    openshift_master_cluster_public_hostname: master-0
    os_firewall_enabled: false
    openshift_master_cluster_method: native
    openshift_master_default_subdomain: apps.example.com
    openshift_storage_glusterfs_wipe: false
    openshift_master_dynamic_provisioning_enabled: true
    ansible_service_broker_install: true
    openshift_enable_service_catalog: true
  OpenShiftGlusterNodeVars:
    openshift_storage_glusterfs_storageclass_default: true
    openshift_hosted_registry_storage_kind: glusterfs

  # Open ports. `network` stands for that network's ranges in the deploy.
  RoleFirewallRules:
    Controller:
      200 api (openshift): {proto: tcp, dport: [8443]}
      200 routers (openshift): {proto: tcp, dport: [80, 443]}
      200 etcd clients (openshift): {proto: tcp, dport: [2379], network: internal_api}
      200 etcd peers (openshift): {proto: tcp, dport: [2380], network: internal_api}
      200 controllers (openshift) (internal_api): {proto: tcp, dport: [8444], network: internal_api}
      200 controllers (openshift) (pods): {proto: tcp, dport: [8444], source: 10.128.0.0/14}
      200 dns tcp (openshift) (internal_api): {proto: tcp, dport: [8053], network: internal_api}
      200 dns tcp (openshift) (pods): {proto: tcp, dport: [8053], source: 10.128.0.0/14}
      200 dns udp (openshift) (internal_api): {proto: udp, dport: [8053], network: internal_api}
      200 dns udp (openshift) (pods): {proto: udp, dport: [8053], source: 10.128.0.0/14}
      200 kubelet (openshift) (internal_api): {proto: tcp, dport: [10250], network: internal_api}
      200 kubelet (openshift) (pods): {proto: tcp, dport: [10250], source: 10.128.0.0/14}
      200 vxlan (openshift): {proto: udp, dport: [4789], network: internal_api}
      200 pod dns tcp (openshift): {proto: tcp, dport: [53], source: 10.128.0.0/14}
      200 pod dns udp (openshift): {proto: udp, dport: [53], source: 10.128.0.0/14}
      200 node metrics (openshift) (internal_api): {proto: tcp, dport: [9000-10000, 10256], network: internal_api}
      200 node metrics (openshift) (pods): {proto: tcp, dport: [9000-10000, 10256], source: 10.128.0.0/14}
      200 router metrics (openshift) (internal_api): {proto: tcp, dport: [1936], network: internal_api}
      200 router metrics (openshift) (pods): {proto: tcp, dport: [1936], source: 10.128.0.0/14}
    Compute:
      200 kubelet (openshift) (internal_api): {proto: tcp, dport: [10250], network: internal_api}
      200 kubelet (openshift) (pods): {proto: tcp, dport: [10250], source: 10.128.0.0/14}
      200 vxlan (openshift): {proto: udp, dport: [4789], network: internal_api}
      200 glusterfs (openshift) (internal_api): {proto: tcp, dport: [111, 2222, 3260, 24007, 24008, 24010, 49152-60999], network: internal_api}
      200 glusterfs (openshift) (storage): {proto: tcp, dport: [111, 2222, 3260, 24007, 24008, 24010, 49152-60999], network: storage}
      200 glusterfs (openshift) (pods): {proto: tcp, dport: [111, 2222, 3260, 24007, 24008, 24010, 49152-60999], source: 10.128.0.0/14}
      200 pod dns tcp (openshift): {proto: tcp, dport: [53], source: 10.128.0.0/14}
      200 pod dns udp (openshift): {proto: udp, dport: [53], source: 10.128.0.0/14}
      200 node metrics (openshift) (internal_api): {proto: tcp, dport: [9000-10000, 10256], network: internal_api}
      200 node metrics (openshift) (pods): {proto: tcp, dport: [9000-10000, 10256], source: 10.128.0.0/14}
