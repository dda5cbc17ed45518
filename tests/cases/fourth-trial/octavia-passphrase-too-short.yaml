source: https://github.com/openstack-archive/tripleo-heat-templates/commit/a6fef3aad
release: train
key: OctaviaServerCertsKeyPassphrase
kind: values
why: Octavia makes a Fernet key of the passphrase, which takes exactly 32 characters.
args: -e $THT/environments/services/octavia.yaml -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      OctaviaServerCertsKeyPassphrase: made-up-made-up-made-up-made-up-
fault:
  site.yaml:
  - old: made-up-made-up-made-up-made-up-
    new: made-up-made-up
