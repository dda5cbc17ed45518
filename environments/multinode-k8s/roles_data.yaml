# Kubernetes on the two nodes of a multinode CI job
# Composed by compose-env from the spec multinode-k8s, for Queens.
# For the deploy command's -r.

- name: Controller
  CountDefault: 1
  tags:
    - primary
    - controller
  networks:
    - External
    - InternalApi
    - Storage
    - StorageMgmt
    - Tenant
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
    - OS::TripleO::Services::Ntp
    - OS::TripleO::Services::Snmp
    - OS::TripleO::Services::Timezone
    - OS::TripleO::Services::TripleoPackages
    - OS::TripleO::Services::TripleoFirewall
    - OS::TripleO::Services::Sshd
    - OS::TripleO::Services::Kubernetes::Master
    - OS::TripleO::Services::Kubernetes::Worker

- name: Compute
  CountDefault: 1
  networks:
    - InternalApi
    - Tenant
    - Storage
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
  disable_upgrade_deployment: true
  update_serial: 25
  uses_deprecated_params: true
  ServicesDefault:
    - OS::TripleO::Services::Docker
    - OS::TripleO::Services::Kernel
    - OS::TripleO::Services::Ntp
    - OS::TripleO::Services::Snmp
    - OS::TripleO::Services::Timezone
    - OS::TripleO::Services::TripleoPackages
    - OS::TripleO::Services::TripleoFirewall
    - OS::TripleO::Services::Sshd
    - OS::TripleO::Services::Kubernetes::Worker
