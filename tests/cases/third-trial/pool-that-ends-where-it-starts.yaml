source: https://github.com/redhat-performance/jetpack/commit/157d5bb
release: train
key: ExternalAllocationPools
kind: addresses
why: The pool's end repeats its start, which leaves one address for the controller and the public virtual
  IP.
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
      ExternalAllocationPools:
      - start: 203.0.113.30
        end: 203.0.113.60
fault:
  site.yaml:
  - old: 'end: 203.0.113.60'
    new: 'end: 203.0.113.30'
