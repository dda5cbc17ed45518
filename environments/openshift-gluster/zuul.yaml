# Zuul configuration for openshift-gluster. The parent job comes from zuul-jobs;
# the labels and the playbook under run are your site's to provide.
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
    description: Deploy openshift-gluster on TripleO Stein.
    nodeset: openshift-gluster-stein
    run: playbooks/deploy-overcloud.yaml
    timeout: 10800
    vars:
      tripleo_release: stein
      overcloud_roles:
        Controller: 1
        Compute: 3
