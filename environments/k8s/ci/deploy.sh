#!/bin/bash
# Nodes: 1 Controller and 1 Compute
# Composed by compose-env from the spec k8s, for Wallaby.
# Arguments are passed on to the deploy.
set -eu
cd "$(dirname "$0")"
openstack overcloud deploy \
  --templates /usr/share/openstack-tripleo-heat-templates \
  -b baremetal_deployment.yaml \
  -e env.yaml \
  "$@"
