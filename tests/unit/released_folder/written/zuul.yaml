# Zuul configuration for spec. The parent job comes from zuul-jobs;
# the labels and the playbook under run are your site's to provide.
- nodeset:
    name: spec-train
    nodes:
      - {name: undercloud, label: centos-7}
      - {name: overcloud-controller-0, label: centos-7}
      - {name: overcloud-novacompute-0, label: centos-7}
      - {name: overcloud-novacompute-1, label: centos-7}
      - {name: overcloud-novacompute-2, label: centos-7}
    groups:
      - name: switch
        nodes: [undercloud]
      - name: peers
        nodes: [overcloud-controller-0, overcloud-novacompute-0, overcloud-novacompute-1, overcloud-novacompute-2]
      - name: Controller
        nodes: [overcloud-controller-0]
      - name: Compute
        nodes: [overcloud-novacompute-0, overcloud-novacompute-1, overcloud-novacompute-2]
- job:
    name: spec-train
    parent: multinode
    description: Deploy spec on TripleO Train.
    nodeset: spec-train
    run: playbooks/deploy-overcloud.yaml
    timeout: 10800
    vars:
      tripleo_release: train
      overcloud_roles:
        Controller: 1
        Compute: 3
