source: https://github.com/CCI-MOC/rhosp-director-config/commit/b383eb8
release: queens
key: 100 allow the admin network
kind: hiera
why: A rule is for TCP unless it says otherwise, and Puppet refuses a TCP rule without a port.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      ExtraConfig:
        tripleo::firewall::firewall_rules:
          100 allow the admin network:
            source: 198.51.100.0/24
            proto: tcp
            port: all
fault:
  site.yaml:
  - old: |2
              proto: tcp
              port: all
    new: ''
