#!/bin/bash
# Kubernetes on the two nodes of a multinode CI job
# Composed by compose-env from the spec multinode-k8s, for Queens.
# Arguments are passed on to the deploy.
set -eu
cd "$(dirname "$0")"
openstack overcloud deploy \
  --templates /usr/share/openstack-tripleo-heat-templates \
  --config-download \
  --deployed-server \
  --disable-validations \
  -r roles_data.yaml \
  -e /usr/share/openstack-tripleo-heat-templates/environments/config-download-environment.yaml \
  -e /usr/share/openstack-tripleo-heat-templates/environments/deployed-server-environment.yaml \
  -e /usr/share/openstack-tripleo-heat-templates/environments/deployed-server-bootstrap-environment-centos.yaml \
  -e env.yaml \
  "$@"
