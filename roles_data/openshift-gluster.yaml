description: One OpenShift master, three workers with GlusterFS, and the service broker
release: stein
# These are for documentation. A spec that lists its own hosts inherits none of them.
examples:
  - networks.ctlplane
  - roles.Controller.hosts
  - roles.Compute.hosts
  - openshift.apps_domain
networks:
  ctlplane: {cidr: 192.0.2.0/24, gateway: 192.0.2.1}
roles:
  Controller:
    services: [base, OpenShift::Master, OpenShift::Infra]
    hosts:
      - {name: master-0, address: 192.0.2.11}
  Compute:
    services: [base, OpenShift::Worker, OpenShift::GlusterFS]
    hosts:
      - {name: worker-0, address: 192.0.2.31}
      - {name: worker-1, address: 192.0.2.32}
      - {name: worker-2, address: 192.0.2.33}
openshift:
  apps_domain: apps.example.com
  glusterfs:
    devices: [/dev/vdb]
  service_broker: true
openstack:
  image: centos-7
  flavor: m1.xlarge
  external_network: public
  ssh_sources: [203.0.113.0/24]
