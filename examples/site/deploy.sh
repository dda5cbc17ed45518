#!/bin/bash
# Three controllers and two compute nodes on Train. On the undercloud, this folder is /home/stack.
set -eu

THT=/usr/share/openstack-tripleo-heat-templates
SITE=~/templates

environments=(
    -e "$THT/environments/docker-ha.yaml"
    -e "$THT/environments/podman.yaml"
    -e "$THT/environments/disable-telemetry.yaml"
    # The site's own files come last, so that they win.
    -e "$SITE/nodes.yaml"
    -e "$SITE/site.yaml"
)

source ~/stackrc
time openstack overcloud deploy --templates "$THT" \
    --stack overcloud \
    "${environments[@]}" \
    "$@" | tee "deploy-$(date +%F).log"
