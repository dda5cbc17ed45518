# Nodes: 3 Controller and 2 Compute
# Composed by compose-env from the spec overcloud-ha, for Wallaby.
# For the deploy command's -b.

- name: Controller
  count: 3
  hostname_format: '%stackname%-controller-%index%'
  defaults:
    managed: false
    network_config:
      template: templates/ci/multinode.j2
  instances:
    - hostname: overcloud-controller-0
      networks:
        - {network: ctlplane, fixed_ip: 192.168.24.30}
    - hostname: overcloud-controller-1
      networks:
        - {network: ctlplane, fixed_ip: 192.168.24.31}
    - hostname: overcloud-controller-2
      networks:
        - {network: ctlplane, fixed_ip: 192.168.24.32}

- name: Compute
  count: 2
  hostname_format: '%stackname%-novacompute-%index%'
  defaults:
    managed: false
    network_config:
      template: templates/ci/multinode.j2
  instances:
    - hostname: overcloud-novacompute-0
      networks:
        - {network: ctlplane, fixed_ip: 192.168.24.33}
    - hostname: overcloud-novacompute-1
      networks:
        - {network: ctlplane, fixed_ip: 192.168.24.34}
