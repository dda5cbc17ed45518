source: https://github.com/CCI-MOC/rhosp-director-config/commit/4f9842d
release: queens
key: 003 accept ssh from any
kind: hiera
why: The templates already declare a firewall rule of this title, and Puppet refuses the second declaration.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ExtraConfig:
        tripleo::firewall::firewall_rules:
          020 accept ssh from the bastions:
            dport: 22
            proto: tcp
            source: 198.51.100.0/28
fault:
  site.yaml:
  - old: 020 accept ssh from the bastions
    new: 003 accept ssh from any
