# Three OpenShift masters and two routers behind a load balancer of their own
# Composed by compose-env from the spec openshift-ha, for Stein.
# For the deploy command's -r.

- name: OpenShiftMaster
  CountDefault: 3
  tags:
    - primary
    - controller
    - openshift
  networks:
    External:
      subnet: external_subnet
    InternalApi:
      subnet: internal_api_subnet
    Storage:
      subnet: storage_subnet
  default_route_networks:
    - External
  RoleParametersDefault:
    OpenShiftNodeGroupName: node-config-master
    DockerSkipUpdateReconfiguration: true
  update_serial: 25
  ServicesDefault:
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

- name: OpenShiftInfra
  CountDefault: 2
  tags:
    - openshift
  networks:
    InternalApi:
      subnet: internal_api_subnet
    Storage:
      subnet: storage_subnet
  default_route_networks:
    - ControlPlane
  RoleParametersDefault:
    OpenShiftNodeGroupName: node-config-infra
    DockerSkipUpdateReconfiguration: true
  update_serial: 25
  ServicesDefault:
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

- name: OpenShiftWorker
  CountDefault: 2
  tags:
    - openshift
  networks:
    InternalApi:
      subnet: internal_api_subnet
    Storage:
      subnet: storage_subnet
  default_route_networks:
    - ControlPlane
  RoleParametersDefault:
    OpenShiftNodeGroupName: node-config-compute
    DockerSkipUpdateReconfiguration: true
  update_serial: 25
  ServicesDefault:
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

- name: LoadBalancer
  CountDefault: 1
  tags:
    - controller
  networks:
    External:
      subnet: external_subnet
    InternalApi:
      subnet: internal_api_subnet
    Storage:
      subnet: storage_subnet
    StorageMgmt:
      subnet: storage_mgmt_subnet
    Tenant:
      subnet: tenant_subnet
  default_route_networks:
    - External
  update_serial: 1
  ServicesDefault:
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
