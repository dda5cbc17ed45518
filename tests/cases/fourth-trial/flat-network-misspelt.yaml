source: https://github.com/CCI-MOC/rhosp-director-config/commit/1fb596a
release: queens
key: datacenre
kind: Neutron
why: The physical network is misspelt among the flat ones, so no flat network can be made on the one that
  is mapped.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      NeutronBridgeMappings: datacentre:br-ex
      NeutronFlatNetworks: datacentre
fault:
  site.yaml:
  - old: 'NeutronFlatNetworks: datacentre'
    new: 'NeutronFlatNetworks: datacenre'
