source: https://github.com/broskos/dell-lab/commit/a24c0d1
release: train
key: vendor_id
kind: PCI devices
why: Nova reads the IDs of a PCI device as hexadecimal text, and these are numbers.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      NovaSchedulerDefaultFilters:
      - ComputeFilter
      - PciPassthroughFilter
      ComputeParameters:
        KernelArgs: intel_iommu=on iommu=pt
        NovaPCIPassthrough:
        - vendor_id: '8086'
          product_id: '1572'
fault:
  site.yaml:
  - old: |2
          - vendor_id: '8086'
            product_id: '1572'
    new: |2
          - vendor_id: 8086
            product_id: 1572
