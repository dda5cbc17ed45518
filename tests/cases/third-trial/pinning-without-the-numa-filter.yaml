source: https://github.com/broskos/dell-lab/commit/27a3c9a
release: train
key: NUMATopologyFilter
kind: scheduler
why: The computes offer pinned CPUs and huge pages, and the scheduler's filters leave out the one that
  places such guests.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      NovaSchedulerDefaultFilters:
      - AvailabilityZoneFilter
      - ComputeFilter
      - ComputeCapabilitiesFilter
      - ImagePropertiesFilter
      - ServerGroupAntiAffinityFilter
      - ServerGroupAffinityFilter
      - PciPassthroughFilter
      - NUMATopologyFilter
      ComputeParameters:
        KernelArgs: default_hugepagesz=1GB hugepagesz=1G hugepages=64
        NovaComputeCpuDedicatedSet: 4-31
        NovaComputeCpuSharedSet: 2-3
fault:
  site.yaml:
  - old: |2
        - NUMATopologyFilter
    new: ''
