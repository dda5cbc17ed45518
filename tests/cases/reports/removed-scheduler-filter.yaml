source: https://github.com/redhat-openstack/infrared/commit/fb8b21c946
release: train
key: RamFilter
kind: value the service rejects
why: Nova 20 (Train) no longer has the RamFilter and DiskFilter classes, which the list passes to the
  scheduler.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ControllerCount: 1
      ComputeCount: 1
      NovaSchedulerDefaultFilters:
      - AvailabilityZoneFilter
      - ComputeFilter
      - ComputeCapabilitiesFilter
      - ImagePropertiesFilter
fault:
  site.yaml:
  - old: |2
        - AvailabilityZoneFilter
        - ComputeFilter
    new: |2
        - AvailabilityZoneFilter
        - RamFilter
        - DiskFilter
        - ComputeFilter
