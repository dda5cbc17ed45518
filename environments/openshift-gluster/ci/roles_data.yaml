# Nodes: 1 Controller and 3 Compute
# Composed by compose-env from the spec openshift-gluster, for Stein.
# For the deploy command's -r.

- name: Controller
  CountDefault: 1
  tags:
    - primary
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
  HostnameFormatDefault: '%stackname%-controller-%index%'
  deprecated_nic_config_name: controller.yaml
  deprecated_param_extraconfig: controllerExtraConfig
  deprecated_param_flavor: OvercloudControlFlavor
  deprecated_param_image: controllerImage
  disable_constraints: true
  update_serial: 1
  uses_deprecated_params: true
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
    - OS::TripleO::Services::OpenShift::Infra

- name: Compute
  CountDefault: 3
  tags:
    - external_bridge
  networks:
    InternalApi:
      subnet: internal_api_subnet
    Tenant:
      subnet: tenant_subnet
    Storage:
      subnet: storage_subnet
  HostnameFormatDefault: '%stackname%-novacompute-%index%'
  RoleParametersDefault:
    TunedProfileName: virtual-host
  deprecated_nic_config_name: compute.yaml
  deprecated_param_extraconfig: NovaComputeExtraConfig
  deprecated_param_image: NovaImage
  deprecated_param_ips: NovaComputeIPs
  deprecated_param_metadata: NovaComputeServerMetadata
  deprecated_param_scheduler_hints: NovaComputeSchedulerHints
  deprecated_server_resource_name: NovaCompute
  disable_constraints: true
  update_serial: 25
  uses_deprecated_params: true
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
    - OS::TripleO::Services::OpenShift::GlusterFS
