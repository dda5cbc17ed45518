source: https://github.com/broskos/dell-lab/commit/5de7059
release: train
key: allocation
kind: addresses
why: Three controllers and a virtual IP need four external addresses, and the pool has three.
args: -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e $THT/environments/net-single-nic-with-vlans.yaml -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
      ControllerCount: 3
fault:
  network_data.yaml:
  - old: |2
          end: 203.0.113.99
    new: |2
          end: 203.0.113.22
