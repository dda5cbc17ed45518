# Kubernetes on a master that also works, and one worker
# Composed by compose-env from the spec k8s, for Wallaby.
# For the deploy command's -b.

- name: Controller
  count: 1
  hostname_format: '%stackname%-controller-%index%'
  defaults:
    networks:
      - {network: ctlplane, vif: true}

- name: Compute
  count: 1
  hostname_format: '%stackname%-novacompute-%index%'
  defaults:
    networks:
      - {network: ctlplane, vif: true}
