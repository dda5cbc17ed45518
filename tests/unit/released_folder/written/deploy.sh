#!/bin/bash
# An ordinary overcloud of one controller and one compute node
# Composed by compose-env from the spec spec, for Train (Red Hat OpenStack 16).
# Arguments are passed on to the deploy.
set -eu
cd "$(dirname "$0")"
openstack overcloud deploy \
  --templates /usr/share/openstack-tripleo-heat-templates \
  -e site/env.yaml \
  -e env.yaml \
  "$@"
