# Nodes: 1 Controller and 1 Compute
# Composed by compose-env from the spec overcloud-minimal, for Wallaby.
# For the deploy command's -b.

- name: Controller
  count: 1
  hostname_format: '%stackname%-controller-%index%'
  defaults:
    managed: false
    network_config:
      template: templates/ci/multinode.j2
  instances:
    - hostname: overcloud-controller-0
      networks:
        - {network: ctlplane, fixed_ip: 192.168.24.30}

- name: Compute
  count: 1
  hostname_format: '%stackname%-novacompute-%index%'
  defaults:
    managed: false
    network_config:
      template: templates/ci/multinode.j2
  instances:
    - hostname: overcloud-novacompute-0
      networks:
        - {network: ctlplane, fixed_ip: 192.168.24.31}
