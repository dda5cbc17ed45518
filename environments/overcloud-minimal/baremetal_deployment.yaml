# An ordinary overcloud of one controller and one compute node
# Composed by compose-env from the spec overcloud-minimal, for Wallaby.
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
