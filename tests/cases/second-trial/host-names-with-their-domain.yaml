source: https://github.com/larsks/esi-ha-tripleo/commit/8b42862
release: train
key: HostnameMap
kind: host names
why: The templates append the domain to each name, so these get it twice.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      CloudDomain: example.org
      HostnameMap:
        overcloud-controller-0: rack1-ctl0
        overcloud-novacompute-0: rack1-cmp0
fault:
  site.yaml:
  - old: |2
          overcloud-controller-0: rack1-ctl0
          overcloud-novacompute-0: rack1-cmp0
    new: |2
          overcloud-controller-0: rack1-ctl0.example.org
          overcloud-novacompute-0: rack1-cmp0.example.org
