#!/bin/bash
# Kubernetes on a master that also works, and one worker
# Composed by compose-env from the spec k8s, for Wallaby.
# Arguments are passed on to the deploy.
set -eu
cd "$(dirname "$0")"
openstack overcloud deploy \
  --templates /usr/share/openstack-tripleo-heat-templates \
  -b baremetal_deployment.yaml \
  -e env.yaml \
  "$@"
