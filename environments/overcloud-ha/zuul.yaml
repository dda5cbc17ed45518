# Zuul configuration for overcloud-ha. The parent job comes from zuul-jobs;
# the labels are your site's. Commit all that -o writes at the project's root:
# the job runs playbooks/deploy-overcloud.yaml, which runs ci/deploy.sh.
# The tenant needs max-nodes-per-job: 6.
- nodeset:
    name: overcloud-ha-wallaby
    nodes:
      - {name: undercloud, label: centos-9-stream}
      - {name: overcloud-controller-0, label: centos-9-stream}
      - {name: overcloud-controller-1, label: centos-9-stream}
      - {name: overcloud-controller-2, label: centos-9-stream}
      - {name: overcloud-novacompute-0, label: centos-9-stream}
      - {name: overcloud-novacompute-1, label: centos-9-stream}
    groups:
      - name: switch
        nodes: [undercloud]
      - name: peers
        nodes: [overcloud-controller-0, overcloud-controller-1, overcloud-controller-2, overcloud-novacompute-0, overcloud-novacompute-1]
      - name: Controller
        nodes: [overcloud-controller-0, overcloud-controller-1, overcloud-controller-2]
      - name: Compute
        nodes: [overcloud-novacompute-0, overcloud-novacompute-1]
- job:
    name: overcloud-ha-wallaby
    parent: multinode
    description: Deploy overcloud-ha on Wallaby.
    nodeset: overcloud-ha-wallaby
    run: playbooks/deploy-overcloud.yaml
    timeout: 10800
    vars:
      tripleo_release: wallaby
      tripleo_repositories:
        - https://trunk.rdoproject.org/centos9-wallaby/current-tripleo/delorean.repo
        - https://trunk.rdoproject.org/centos9-wallaby/delorean-deps.repo
      bridge_name: br-ex
      bridge_configure_address: false
      overcloud_roles:
        Controller: 3
        Compute: 2
