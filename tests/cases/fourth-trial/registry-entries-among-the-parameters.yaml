source: https://github.com/shiftstack/dev-install/commit/c3ebe54
release: wallaby
key: OS::TripleO::Services::Horizon
kind: files
why: Without the line "resource_registry:" its entries are parameters, and map nothing.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e site.yaml
site: wallaby
sound:
  site.yaml:
  - old: |
      nics/compute.j2
    new: |
      nics/compute.j2
      resource_registry:
        OS::TripleO::Services::Horizon: OS::Heat::None
fault:
  site.yaml:
  - old: |
      resource_registry:
    new: ''
