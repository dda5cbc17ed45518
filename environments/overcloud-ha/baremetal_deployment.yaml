# An ordinary overcloud with three controllers under Pacemaker
# Composed by compose-env from the spec overcloud-ha, for Wallaby.
# For the deploy command's -b.

- name: Controller
  count: 3
  hostname_format: '%stackname%-controller-%index%'
  defaults:
    networks:
      - {network: ctlplane, vif: true}

- name: Compute
  count: 2
  hostname_format: '%stackname%-novacompute-%index%'
  defaults:
    networks:
      - {network: ctlplane, vif: true}
