#!/bin/bash
# Three OpenShift masters and two routers behind a load balancer of their own
# Composed by compose-env from the spec openshift-ha, for Stein.
# Arguments are passed on to the deploy.
set -eu
cd "$(dirname "$0")"
openstack overcloud deploy \
  --templates /usr/share/openstack-tripleo-heat-templates \
  -r roles_data.yaml \
  -e /usr/share/openstack-tripleo-heat-templates/environments/openshift.yaml \
  -e env.yaml \
  "$@"
