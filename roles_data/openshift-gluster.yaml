description: One OpenShift master, three workers with GlusterFS, and the service broker
release: stein
# The names and addresses are for documentation: extend this spec and give your own.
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
networks:
  ctlplane: {cidr: 192.0.2.0/24, gateway: 192.0.2.1}
# A spec that lists its own hosts inherits none of these.
examples:
  - networks.ctlplane
  - roles.Controller.hosts
  - roles.Compute.hosts
  - openshift.apps_domain
