- name: Controller
  count: 1
  defaults:
    networks:
    - network: ctlplane
      vif: true
    - network: external
    - network: internal_api
    - network: storage
    - network: storage_mgmt
    - network: tenant
    network_config:
      template: /home/stack/nics/controller.j2
      default_route_network:
      - external
- name: Compute
  count: 1
  defaults:
    networks:
    - network: ctlplane
      vif: true
    - network: internal_api
    - network: tenant
    - network: storage
    network_config:
      template: /home/stack/nics/compute.j2
      default_route_network:
      - ctlplane
