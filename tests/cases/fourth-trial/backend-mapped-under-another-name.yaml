source: https://github.com/openstack-archive/tripleo-heat-templates/commit/ca6cf97d9
release: wallaby
key: CinderBackendPowerFlex
kind: storage
why: The backend is mapped under a name that no role lists, so Cinder is deployed without it.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e site.yaml
site: wallaby
sound:
  site.yaml:
  - old: |
      parameter_defaults:
    new: |
      resource_registry:
        OS::TripleO::Services::CinderBackendDellEMCPowerFlex: /usr/share/openstack-tripleo-heat-templates/deployment/cinder/cinder-backend-dellemc-powerflex-puppet.yaml
      parameter_defaults:
  - old: |2
        ComputeCount: 1
    new: |2
        ComputeCount: 1
        CinderEnablePowerFlexBackend: true
        CinderPowerFlexSanIp: 192.0.2.80
        CinderPowerFlexSanLogin: cinder
        CinderPowerFlexSanPassword: made-up
        CinderPowerFlexStoragePools: domain1:pool1
fault:
  site.yaml:
  - old: Services::CinderBackendDellEMCPowerFlex
    new: Services::CinderBackendPowerFlex
