source: https://github.com/CCI-MOC/rhosp-director-config/commit/fdc82c5
release: queens
key: paramater_defaults
kind: files
why: An environment has no section of this name.
args: -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
fault:
  site.yaml:
  - old: parameter_defaults
    new: paramater_defaults
