source: https://github.com/rh-nfv-int/osp-dev-lab-tht/commit/4e863a7
release: train
key: NeutronNetworkType
kind: Neutron values
why: Train's default backend is OVN, whose driver refuses VXLAN tenant networks.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      NeutronNetworkType:
      - geneve
      - vlan
      NeutronTunnelTypes: geneve
fault:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      NeutronNetworkType:
      - vxlan
      - vlan
      NeutronTunnelTypes: vxlan
