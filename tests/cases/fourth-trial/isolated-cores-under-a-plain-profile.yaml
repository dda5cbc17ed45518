source: https://github.com/broskos/dell-lab/commit/89e193c
release: train
key: TunedProfileName
kind: NFV
why: The role keeps the profile virtual-host, which reads no list of isolated cores.
args: -r roles_data.yaml -e site.yaml
site: train
sound:
  roles_data.yaml:
  - old: virtual-host
    new: cpu-partitioning
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ComputeParameters:
        KernelArgs: default_hugepagesz=1GB hugepagesz=1G hugepages=64 intel_iommu=on iommu=pt
        IsolCpusList: 2-19,22-39
        NovaComputeCpuDedicatedSet: 2-19,22-39
        NovaComputeCpuSharedSet: 0,1,20,21
fault:
  roles_data.yaml:
  - old: cpu-partitioning
    new: virtual-host
