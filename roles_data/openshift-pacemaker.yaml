description: Three OpenShift 3.1 masters under Pacemaker, for openshift-ansible alone
release: queens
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
  OpenShiftWorker:
    services: [base, OpenShift::Worker]
    hosts:
      - {name: worker-0, address: 192.0.2.31}
      - {name: worker-1, address: 192.0.2.32}
openshift:
  version: "3.1"
  deployment_type: openshift-enterprise
  ha: pacemaker
  pacemaker: {vip: 192.0.2.10}
  hostname: openshift-internal.example.com
  public_hostname: openshift.example.com
  apps_domain: apps.example.com
openstack:
  image: rhel-7
  flavor: m1.xlarge
  external_network: public
  ssh_sources: [203.0.113.0/24]
# A spec that lists its own hosts inherits none of these.
examples:
  - roles.OpenShiftMaster.hosts
  - roles.OpenShiftInfra.hosts
  - roles.OpenShiftWorker.hosts
  - openshift.pacemaker.vip
  - openshift.hostname
  - openshift.public_hostname
  - openshift.apps_domain
