# Zuul configuration for overcloud-minimal. The parent job comes from zuul-jobs;
# the labels are your site's. Commit all that -o writes at the project's root:
# the job runs playbooks/deploy-overcloud.yaml, which runs ci/deploy.sh.
- nodeset:
    name: overcloud-minimal-wallaby
    nodes:
      - {name: undercloud, label: centos-9-stream}
      - {name: overcloud-controller-0, label: centos-9-stream}
      - {name: overcloud-novacompute-0, label: centos-9-stream}
    groups:
      - name: switch
        nodes: [undercloud]
      - name: peers
        nodes: [overcloud-controller-0, overcloud-novacompute-0]
      - name: Controller
        nodes: [overcloud-controller-0]
      - name: Compute
        nodes: [overcloud-novacompute-0]
- job:
    name: overcloud-minimal-wallaby
    parent: multinode
    description: Deploy overcloud-minimal on Wallaby.
    nodeset: overcloud-minimal-wallaby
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
        Controller: 1
        Compute: 1
