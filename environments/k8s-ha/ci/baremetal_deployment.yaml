# Nodes: 3 Controller and 2 Compute
# Composed by compose-env from the spec k8s-ha, for Wallaby.
# For the deploy command's -b.

- name: Controller
  count: 3
  hostname_format: '%stackname%-controller-%index%'
  defaults:
    managed: false
    network_config:
      template: templates/ci/multinode.j2
  instances:
    - hostname: master-0
      networks:
        - {network: ctlplane, fixed_ip: 192.0.2.11}
    - hostname: master-1
      networks:
        - {network: ctlplane, fixed_ip: 192.0.2.12}
    - hostname: master-2
      networks:
        - {network: ctlplane, fixed_ip: 192.0.2.13}

- name: Compute
  count: 2
  hostname_format: '%stackname%-novacompute-%index%'
  defaults:
    managed: false
    network_config:
      template: templates/ci/multinode.j2
  instances:
    - hostname: worker-0
      networks:
        - {network: ctlplane, fixed_ip: 192.0.2.21}
    - hostname: worker-1
      networks:
        - {network: ctlplane, fixed_ip: 192.0.2.22}
