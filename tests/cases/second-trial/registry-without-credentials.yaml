source: https://github.com/shiftstack/dev-install/commit/6f8f238
release: wallaby
key: ContainerImageRegistry
kind: images
why: The nodes pull from Red Hat's registry, which wants a login, and have none.
args: --templates -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config -e site.yaml
site: wallaby
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ControllerNetworkConfigTemplate: /home/stack/nics/controller.j2
      ComputeNetworkConfigTemplate: /home/stack/nics/compute.j2
      ContainerImagePrepare:
      - set:
          namespace: registry.redhat.io/rhosp-rhel9
          name_prefix: openstack-
          tag: '17.1'
      ContainerImageRegistryLogin: true
      ContainerImageRegistryCredentials:
        registry.redhat.io:
          puller: made-up-for-this-case
fault:
  site.yaml:
  - old: |2
        ContainerImageRegistryLogin: true
        ContainerImageRegistryCredentials:
          registry.redhat.io:
            puller: made-up-for-this-case
    new: ''
