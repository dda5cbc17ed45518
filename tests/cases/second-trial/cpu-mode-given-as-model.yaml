source: https://github.com/broskos/dell-lab/commit/b19bd0c
release: train
key: libvirt_cpu_model
kind: hiera value
why: host-passthrough is a CPU mode. Puppet drops a CPU model unless the mode is custom.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ComputeExtraConfig:
        nova::compute::libvirt::libvirt_cpu_mode: host-passthrough
fault:
  site.yaml:
  - old: |2
          nova::compute::libvirt::libvirt_cpu_mode: host-passthrough
    new: |2
          nova::compute::libvirt::libvirt_cpu_model: host-passthrough
