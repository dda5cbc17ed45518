source: https://github.com/dsp-jetpack/JetPack/commit/b76b6e37
release: train
key: dellcompute.yaml
kind: NIC layouts
why: The registry names a layout that is not in the folder.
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
  site.yaml:
  - old: nics/compute.yaml
    new: nics/dellcompute.yaml
