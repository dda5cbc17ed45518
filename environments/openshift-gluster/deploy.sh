#!/bin/bash
# One OpenShift master, three workers with GlusterFS, and the service broker
# Composed by compose-env from the spec openshift-gluster, for Stein.
# Arguments are passed on to the deploy.
set -eu
cd "$(dirname "$0")"
openstack overcloud deploy \
  --templates /usr/share/openstack-tripleo-heat-templates \
  -e /usr/share/openstack-tripleo-heat-templates/environments/openshift.yaml \
  -e env.yaml \
  "$@"
