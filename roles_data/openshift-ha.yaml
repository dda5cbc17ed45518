description: Three OpenShift masters and two routers behind a load balancer of their own
release: stein
# The names and addresses are for documentation: extend this spec and give your own.
roles:
  OpenShiftMaster:
    services: [base, OpenShift::Master]
    hosts:
      - {name: master-0, address: 192.0.2.11}
      - {name: master-1, address: 192.0.2.12}
      - {name: master-2, address: 192.0.2.13}
  OpenShiftInfra:
    services: [base, OpenShift::Infra]
    hosts:
      - {name: infra-0, address: 192.0.2.21}
      - {name: infra-1, address: 192.0.2.22}
  OpenShiftWorker:
    services: [base, OpenShift::Worker]
    hosts:
      - {name: worker-0, address: 192.0.2.31}
      - {name: worker-1, address: 192.0.2.32}
  LoadBalancer:
    # For its networks: the public address is on External.
    from: Controller
    services: [base, OpenShift::LoadBalancer]
    hosts:
      - {name: lb-0, address: 192.0.2.10}
openshift:
  ha: native
  hostname: openshift-internal.example.com
  public_hostname: openshift.example.com
  apps_domain: apps.example.com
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
  - roles.OpenShiftMaster.hosts
  - roles.OpenShiftInfra.hosts
  - roles.OpenShiftWorker.hosts
  - roles.LoadBalancer.hosts
  - openshift.hostname
  - openshift.public_hostname
  - openshift.apps_domain
