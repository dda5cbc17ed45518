#!/bin/bash
# Nodes: 1 Controller and 3 Compute
# Composed by compose-env from the spec openshift-gluster, for Stein.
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
