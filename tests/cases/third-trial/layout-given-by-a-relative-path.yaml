source: https://github.com/larsks/esi-ha-tripleo/commit/09d017a
release: wallaby
key: ControllerNetworkConfigTemplate
kind: NIC layout
why: Ansible looks for a relative template beside its roles and playbooks, not in the operator's folder.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml -e site.yaml
site: wallaby
sound: {}
fault:
  site.yaml:
  - old: /home/stack/nics/controller.j2
    new: nics/controller.j2
