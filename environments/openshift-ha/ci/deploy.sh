#!/bin/bash
# Nodes: 3 OpenShiftMaster, 2 OpenShiftInfra, 2 OpenShiftWorker and 1 LoadBalancer
# Composed by compose-env from the spec openshift-ha, for Stein.
# Arguments are passed on to the deploy.
set -eu
cd "$(dirname "$0")"
openstack overcloud deploy \
  --templates /usr/share/openstack-tripleo-heat-templates \
  --deployed-server \
  --disable-validations \
  -r roles_data.yaml \
  -e /usr/share/openstack-tripleo-heat-templates/environments/deployed-server-environment.yaml \
  -e /usr/share/openstack-tripleo-heat-templates/environments/deployed-server-bootstrap-environment-centos.yaml \
  -e /usr/share/openstack-tripleo-heat-templates/environments/openshift.yaml \
  -e env.yaml \
  "$@"
