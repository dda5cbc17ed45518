source: https://github.com/redhat-openstack/infrared/commit/08846b5bde
release: train
key: IronicEnabledInspectInterfaces
kind: Ironic
why: The stock file makes the inspector the default interface and this list disables it, so the conductor
  does not start.
args: -e $THT/environments/services/ironic-overcloud.yaml -e $THT/environments/services/ironic-inspector.yaml
  -e site.yaml
site: train
sound:
  site.yaml: |
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      IronicCleaningDiskErase: metadata
      IronicInspectorSubnets:
      - ip_range: 192.168.24.210,192.168.24.240
      IronicEnabledInspectInterfaces:
      - inspector
      - no-inspect
fault:
  site.yaml:
  - old: |2
        - inspector
    new: ''
