source: https://github.com/hjensas/ooo-bp-tripleo-routed-networks-templates-testing/commit/510eadd
release: train
key: NovaConsoleauth
kind: roles
why: The role lists a service that this release no longer registers, so Heat cannot build its chain.
args: -r roles_data.yaml -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
fault:
  roles_data.yaml:
  - old: |2
        - OS::TripleO::Services::NovaConductor
    new: |2
        - OS::TripleO::Services::NovaConductor
        - OS::TripleO::Services::NovaConsoleauth
