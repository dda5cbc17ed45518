source: https://github.com/openstack-k8s-operators/install_yamls/commit/4a59850
release: wallaby
key: External
kind: role against networks
why: The public virtual IP is on the external network, and the role that runs HAProxy is not.
args: -r roles_data.yaml -n network_data.yaml --vip-file vip_data.yaml -b baremetal.yaml --network-config
  -e site.yaml
site: wallaby
sound:
  baremetal.yaml:
  - old: |2
            template: /home/stack/nics/controller.j2
    new: |2
            template: templates/single_nic_vlans/single_nic_vlans.j2
  site.yaml:
  - old: |2
        ControllerNetworkConfigTemplate: /home/stack/nics/controller.j2
    new: |2
        ControllerNetworkConfigTemplate: templates/single_nic_vlans/single_nic_vlans.j2
fault:
  baremetal.yaml:
  - old: |2
          - network: external
    new: ''
  - old: |2
            - external
    new: |2
            - ctlplane
  roles_data.yaml:
  - old: |2
          External:
            subnet: external_subnet
    new: ''
  - old: |2
        - External
    new: |2
        - ControlPlane
