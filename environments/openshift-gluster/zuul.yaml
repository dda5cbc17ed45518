# Zuul configuration for openshift-gluster. The parent job comes from zuul-jobs;
# the labels are your site's. Commit all that -o writes at the project's root:
# the job runs playbooks/deploy-overcloud.yaml, which runs ci/deploy.sh.
- nodeset:
    name: openshift-gluster-stein
    nodes:
      - {name: undercloud, label: centos-7}
      - {name: master-0, label: centos-7}
      - {name: worker-0, label: centos-7}
      - {name: worker-1, label: centos-7}
      - {name: worker-2, label: centos-7}
    groups:
      - name: switch
        nodes: [undercloud]
      - name: peers
        nodes: [master-0, worker-0, worker-1, worker-2]
      - name: Controller
        nodes: [master-0]
      - name: Compute
        nodes: [worker-0, worker-1, worker-2]
- job:
    name: openshift-gluster-stein
    parent: multinode
    description: Deploy openshift-gluster on Stein.
    nodeset: openshift-gluster-stein
    run: playbooks/deploy-overcloud.yaml
    timeout: 10800
    vars:
      tripleo_release: stein
      tripleo_repositories:
        - https://trunk.rdoproject.org/centos7-stein/current-tripleo/delorean.repo
        - https://trunk.rdoproject.org/centos7-stein/delorean-deps.repo
      bridge_name: br-ex
      bridge_configure_address: false
      overcloud_roles:
        Controller: 1
        Compute: 3
