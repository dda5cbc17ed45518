source: https://github.com/broskos/dell-lab/commit/0db5bec
release: train
key: run-os-net-config.sh
kind: missing file
why: The layout was copied out of the templates with its relative path to the script, which now leads
  nowhere.
args: -r roles_data.yaml -n network_data.yaml -e $THT/environments/network-isolation.yaml -e $THT/environments/network-environment.yaml
  -e site.yaml
site: train
sound:
  site.yaml: |
    resource_registry:
      OS::TripleO::Controller::Net::SoftwareConfig: nics/controller.yaml
      OS::TripleO::Compute::Net::SoftwareConfig: nics/compute.yaml
    parameter_defaults:
      NtpServer:
      - ntp.example.org
      DnsServers:
      - 192.0.2.53
fault:
  nics/compute.yaml:
  - old: /usr/share/openstack-tripleo-heat-templates/network/scripts/run
    new: ../../scripts/run
