# Zuul configuration for k8s-external-lb. The parent job comes from zuul-jobs;
# the labels are your site's. Commit all that -o writes at the project's root:
# the job runs playbooks/deploy-overcloud.yaml, which runs ci/deploy.sh.
# The tenant needs max-nodes-per-job: 6.
- nodeset:
    name: k8s-external-lb-wallaby
    nodes:
      - {name: undercloud, label: centos-9-stream}
      - {name: master-0, label: centos-9-stream}
      - {name: master-1, label: centos-9-stream}
      - {name: master-2, label: centos-9-stream}
      - {name: worker-0, label: centos-9-stream}
      - {name: worker-1, label: centos-9-stream}
    groups:
      - name: switch
        nodes: [undercloud]
      - name: peers
        nodes: [master-0, master-1, master-2, worker-0, worker-1]
      - name: Controller
        nodes: [master-0, master-1, master-2]
      - name: Compute
        nodes: [worker-0, worker-1]
- job:
    name: k8s-external-lb-wallaby
    parent: multinode
    description: Deploy k8s-external-lb on Wallaby.
    nodeset: k8s-external-lb-wallaby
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
