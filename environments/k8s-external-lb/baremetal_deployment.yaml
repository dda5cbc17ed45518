# Three Kubernetes masters behind an external load balancer
# Composed by compose-env from the spec k8s-external-lb, for Wallaby.
# For the deploy command's -b.

- name: Controller
  count: 3
  hostname_format: '%stackname%-controller-%index%'
  defaults:
    networks:
      - {network: ctlplane, vif: true}
  instances:
    - hostname: master-0
      networks:
        - {network: ctlplane, vif: true, fixed_ip: 192.0.2.11}
    - hostname: master-1
      networks:
        - {network: ctlplane, vif: true, fixed_ip: 192.0.2.12}
    - hostname: master-2
      networks:
        - {network: ctlplane, vif: true, fixed_ip: 192.0.2.13}

- name: Compute
  count: 2
  hostname_format: '%stackname%-novacompute-%index%'
  defaults:
    networks:
      - {network: ctlplane, vif: true}
  instances:
    - hostname: worker-0
      networks:
        - {network: ctlplane, vif: true, fixed_ip: 192.0.2.21}
    - hostname: worker-1
      networks:
        - {network: ctlplane, vif: true, fixed_ip: 192.0.2.22}
