# Zuul configuration for k8s-external-lb. The parent job comes from zuul-jobs;
# the labels and the playbook under run are your site's to provide.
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
    description: Deploy k8s-external-lb on TripleO Wallaby.
    nodeset: k8s-external-lb-wallaby
    run: playbooks/deploy-overcloud.yaml
    timeout: 10800
    vars:
      tripleo_release: wallaby
      overcloud_roles:
        Controller: 3
        Compute: 2
