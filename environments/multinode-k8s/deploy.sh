#!/bin/bash
# Kubernetes on the two nodes of a multinode CI job
# Composed by compose-env from the spec multinode-k8s, for Queens (Red Hat OpenStack 13).
# Arguments are passed on to the deploy.
set -eu
cd "$(dirname "$0")"
openstack overcloud deploy \
  --templates /usr/share/openstack-tripleo-heat-templates \
  --config-download \
  -e /usr/share/openstack-tripleo-heat-templates/environments/config-download-environment.yaml \
  -e env.yaml \
  "$@"
