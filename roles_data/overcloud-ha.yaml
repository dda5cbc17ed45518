description: An ordinary overcloud with three controllers under Pacemaker
extends: overcloud-minimal
environments:
  - $templates/environments/docker-ha.yaml
roles:
  Controller: {count: 3}
  Compute: {count: 2}
