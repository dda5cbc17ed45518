source: https://github.com/cjeanner/tripleo-lab/commit/5a1640e
release: train
key: excludes
kind: images
why: excludes is a key of a ContainerImagePrepare entry, and does nothing as a parameter.
args: -e site.yaml
site: train
sound:
  site.yaml: |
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
fault:
  site.yaml:
  - old: |2
          excludes:
          - ceph
          - prometheus
    new: |2
        excludes:
        - ceph
        - prometheus
