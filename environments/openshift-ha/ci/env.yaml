# Nodes: 3 OpenShiftMaster, 2 OpenShiftInfra, 2 OpenShiftWorker and 1 LoadBalancer
# Composed by compose-env from the spec openshift-ha, for Stein.
#
# With this file saved as env.yaml, deploy it with:
#   openstack overcloud deploy \
#     --templates /usr/share/openstack-tripleo-heat-templates \
#     --deployed-server \
#     --disable-validations \
#     -r roles_data.yaml \
#     -e /usr/share/openstack-tripleo-heat-templates/environments/deployed-server-environment.yaml \
#     -e /usr/share/openstack-tripleo-heat-templates/environments/deployed-server-bootstrap-environment-centos.yaml \
#     -e /usr/share/openstack-tripleo-heat-templates/environments/openshift.yaml \
#     -e env.yaml
#
# The undercloud's control plane must have 192.0.2.0/24 (ctlplane-subnet).

resource_registry:
  # NIC layouts
  OS::TripleO::OpenShiftMaster::Net::SoftwareConfig: /usr/share/openstack-tripleo-heat-templates/ci/common/net-config-multinode.yaml
  OS::TripleO::OpenShiftInfra::Net::SoftwareConfig: /usr/share/openstack-tripleo-heat-templates/ci/common/net-config-multinode.yaml
  OS::TripleO::OpenShiftWorker::Net::SoftwareConfig: /usr/share/openstack-tripleo-heat-templates/ci/common/net-config-multinode.yaml
  OS::TripleO::LoadBalancer::Net::SoftwareConfig: /usr/share/openstack-tripleo-heat-templates/ci/common/net-config-multinode.yaml

  # Nodes that already run
  OS::TripleO::DeployedServer::ControlPlanePort: /usr/share/openstack-tripleo-heat-templates/deployed-server/deployed-neutron-port.yaml

  # Services of compose-env's own
  OS::TripleO::Services::RoleFirewall: ../../services/role-firewall.yaml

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
  OS::TripleO::Services::HeatApi: OS::Heat::None
  OS::TripleO::Services::HeatApiCfn: OS::Heat::None
  OS::TripleO::Services::HeatApiCloudwatch: OS::Heat::None
  OS::TripleO::Services::HeatEngine: OS::Heat::None
  OS::TripleO::Services::Horizon: OS::Heat::None
  OS::TripleO::Services::Iscsid: OS::Heat::None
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
  # The role OpenShiftMaster
  OpenShiftMasterCount: 3
  # Stein has Timesync in place of Ntp.
  OpenShiftMasterServices:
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
  OpenShiftMasterParameters:
    OpenShiftNodeGroupName: node-config-master
    DockerSkipUpdateReconfiguration: true

  # The role OpenShiftInfra
  OpenShiftInfraCount: 2
  # Stein has Timesync in place of Ntp.
  OpenShiftInfraServices:
    - OS::TripleO::Services::Docker
    - OS::TripleO::Services::Kernel
    - OS::TripleO::Services::Timesync
    - OS::TripleO::Services::Snmp
    - OS::TripleO::Services::Timezone
    - OS::TripleO::Services::TripleoPackages
    - OS::TripleO::Services::TripleoFirewall
    - OS::TripleO::Services::Sshd
    - OS::TripleO::Services::OpenShift::Infra
    - OS::TripleO::Services::RoleFirewall
  OpenShiftInfraParameters:
    OpenShiftNodeGroupName: node-config-infra
    DockerSkipUpdateReconfiguration: true

  # The role OpenShiftWorker
  OpenShiftWorkerCount: 2
  # Stein has Timesync in place of Ntp.
  OpenShiftWorkerServices:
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
  OpenShiftWorkerParameters:
    OpenShiftNodeGroupName: node-config-compute
    DockerSkipUpdateReconfiguration: true

  # The role LoadBalancer
  LoadBalancerCount: 1
  # Stein has Timesync in place of Ntp.
  LoadBalancerServices:
    - OS::TripleO::Services::Docker
    - OS::TripleO::Services::Kernel
    - OS::TripleO::Services::Timesync
    - OS::TripleO::Services::Snmp
    - OS::TripleO::Services::Timezone
    - OS::TripleO::Services::TripleoPackages
    - OS::TripleO::Services::TripleoFirewall
    - OS::TripleO::Services::Sshd
    - OS::TripleO::Services::HAproxy
    - OS::TripleO::Services::Keepalived
    - OS::TripleO::Services::Podman
    - OS::TripleO::Services::RoleFirewall

  # Host names, in the stack overcloud
  HostnameMap:
    overcloud-openshiftmaster-0: master-0
    overcloud-openshiftmaster-1: master-1
    overcloud-openshiftmaster-2: master-2
    overcloud-openshiftinfra-0: infra-0
    overcloud-openshiftinfra-1: infra-1
    overcloud-openshiftworker-0: worker-0
    overcloud-openshiftworker-1: worker-1
    overcloud-loadbalancer-0: lb-0

  # Nodes that already run
  DeployedServerPortMap:
    master-0-ctlplane:
      fixed_ips:
        - {ip_address: 192.0.2.11}
      subnets:
        - {cidr: 192.0.2.0/24, gateway_ip: 192.0.2.1}
    master-1-ctlplane:
      fixed_ips:
        - {ip_address: 192.0.2.12}
      subnets:
        - {cidr: 192.0.2.0/24, gateway_ip: 192.0.2.1}
    master-2-ctlplane:
      fixed_ips:
        - {ip_address: 192.0.2.13}
      subnets:
        - {cidr: 192.0.2.0/24, gateway_ip: 192.0.2.1}
    infra-0-ctlplane:
      fixed_ips:
        - {ip_address: 192.0.2.21}
      subnets:
        - {cidr: 192.0.2.0/24, gateway_ip: 192.0.2.1}
    infra-1-ctlplane:
      fixed_ips:
        - {ip_address: 192.0.2.22}
      subnets:
        - {cidr: 192.0.2.0/24, gateway_ip: 192.0.2.1}
    worker-0-ctlplane:
      fixed_ips:
        - {ip_address: 192.0.2.31}
      subnets:
        - {cidr: 192.0.2.0/24, gateway_ip: 192.0.2.1}
    worker-1-ctlplane:
      fixed_ips:
        - {ip_address: 192.0.2.32}
      subnets:
        - {cidr: 192.0.2.0/24, gateway_ip: 192.0.2.1}
    lb-0-ctlplane:
      fixed_ips:
        - {ip_address: 192.0.2.10}
      subnets:
        - {cidr: 192.0.2.0/24, gateway_ip: 192.0.2.1}

  # OpenShift 3.11
  OpenShiftDeploymentType: origin
  OpenShiftGlobalVariables:
    os_firewall_enabled: false
    openshift_master_cluster_method: native
    openshift_master_cluster_hostname: openshift-internal.example.com
    openshift_master_cluster_public_hostname: openshift.example.com
    openshift_master_default_subdomain: apps.example.com
    ansible_service_broker_install: false

  # Open ports. `network` stands for that network's ranges in the deploy.
  RoleFirewallRules:
    OpenShiftMaster:
      200 api (openshift) (internal_api): {proto: tcp, dport: [8443], network: internal_api}
      200 api (openshift) (pods): {proto: tcp, dport: [8443], source: 10.128.0.0/14}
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
    OpenShiftInfra:
      200 routers (openshift) (internal_api): {proto: tcp, dport: [80, 443], network: internal_api}
      200 routers (openshift) (pods): {proto: tcp, dport: [80, 443], source: 10.128.0.0/14}
      200 kubelet (openshift) (internal_api): {proto: tcp, dport: [10250], network: internal_api}
      200 kubelet (openshift) (pods): {proto: tcp, dport: [10250], source: 10.128.0.0/14}
      200 vxlan (openshift): {proto: udp, dport: [4789], network: internal_api}
      200 pod dns tcp (openshift): {proto: tcp, dport: [53], source: 10.128.0.0/14}
      200 pod dns udp (openshift): {proto: udp, dport: [53], source: 10.128.0.0/14}
      200 node metrics (openshift) (internal_api): {proto: tcp, dport: [9000-10000, 10256], network: internal_api}
      200 node metrics (openshift) (pods): {proto: tcp, dport: [9000-10000, 10256], source: 10.128.0.0/14}
      200 router metrics (openshift) (internal_api): {proto: tcp, dport: [1936], network: internal_api}
      200 router metrics (openshift) (pods): {proto: tcp, dport: [1936], source: 10.128.0.0/14}
    OpenShiftWorker:
      200 kubelet (openshift) (internal_api): {proto: tcp, dport: [10250], network: internal_api}
      200 kubelet (openshift) (pods): {proto: tcp, dport: [10250], source: 10.128.0.0/14}
      200 vxlan (openshift): {proto: udp, dport: [4789], network: internal_api}
      200 pod dns tcp (openshift): {proto: tcp, dport: [53], source: 10.128.0.0/14}
      200 pod dns udp (openshift): {proto: udp, dport: [53], source: 10.128.0.0/14}
      200 node metrics (openshift) (internal_api): {proto: tcp, dport: [9000-10000, 10256], network: internal_api}
      200 node metrics (openshift) (pods): {proto: tcp, dport: [9000-10000, 10256], source: 10.128.0.0/14}
    LoadBalancer:
      200 balanced api (openshift): {proto: tcp, dport: [8443]}
      200 balanced routers (openshift): {proto: tcp, dport: [80, 443]}
