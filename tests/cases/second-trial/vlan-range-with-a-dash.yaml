source: https://github.com/broskos/dell-lab/commit/3d12969
release: train
key: NeutronNetworkVLANRanges
kind: Neutron values
why: Neutron wants a colon between the ends of a VLAN range, and does not start with a dash.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      NeutronNetworkVLANRanges:
      - datacentre:400:499
fault:
  site.yaml:
  - old: |2
        - datacentre:400:499
    new: |2
        - datacentre:400-499
