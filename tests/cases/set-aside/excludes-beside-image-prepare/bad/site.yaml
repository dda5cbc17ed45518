parameter_defaults:
  NtpServer:
  - ntp.example.org
  ContainerImagePrepare:
  - push_destination: true
    set:
      namespace: quay.io/tripleotraincentos8
      name_prefix: centos-binary-
      name_suffix: ''
      tag: current-tripleo
  excludes:
  - ceph
  - prometheus
