source: https://github.com/openstack-archive/tripleo-heat-templates/commit/2b2216bf6
release: train
key: ContainerImagePrepare
kind: images
why: No role lists the service that copies the images to the undercloud, so the nodes find none of the
  new ones there.
args: -r roles_data.yaml -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ContainerImagePrepare:
      - push_destination: true
        set:
          namespace: registry.example.org/tripleotrain
          name_prefix: centos-binary-
          tag: current-tripleo
fault:
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::ContainerImagePrepare
    new: ''
