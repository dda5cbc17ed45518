# Zuul configuration for k8s. The parent job comes from zuul-jobs;
# the labels and the playbook under run are your site's to provide.
- nodeset:
    name: k8s-wallaby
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
    name: k8s-wallaby
    parent: multinode
    description: Deploy k8s on TripleO Wallaby.
    nodeset: k8s-wallaby
    run: playbooks/deploy-overcloud.yaml
    timeout: 10800
    vars:
      tripleo_release: wallaby
      overcloud_roles:
        Controller: 1
        Compute: 1
