description: Three Kubernetes masters, reached through a proxy on each worker
extends: k8s
# The names and addresses are for documentation: extend this spec and give your own.
roles:
  Controller:
    hosts:
      - {name: master-0, address: 192.0.2.11}
      - {name: master-1, address: 192.0.2.12}
      - {name: master-2, address: 192.0.2.13}
  Compute:
    hosts:
      - {name: worker-0, address: 192.0.2.21}
      - {name: worker-1, address: 192.0.2.22}
# Examples for --emit heat-stack. A spec that extends this one must state its own ssh_sources.
openstack:
  image: centos-stream-9
  flavor: m1.medium
  external_network: public
  ssh_sources: [203.0.113.0/24]
networks:
  ctlplane: {cidr: 192.0.2.0/24, gateway: 192.0.2.1}
# A spec that lists its own hosts inherits none of these.
examples:
  - networks.ctlplane
  - roles.Controller.hosts
  - roles.Compute.hosts
