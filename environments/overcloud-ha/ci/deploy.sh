#!/bin/bash
# Nodes: 3 Controller and 2 Compute
# Composed by compose-env from the spec overcloud-ha, for Wallaby.
# Arguments are passed on to the deploy.
set -eu
cd "$(dirname "$0")"
openstack overcloud deploy \
  --templates /usr/share/openstack-tripleo-heat-templates \
  -b baremetal_deployment.yaml \
  -e /usr/share/openstack-tripleo-heat-templates/environments/docker-ha.yaml \
  -e env.yaml \
  "$@"
