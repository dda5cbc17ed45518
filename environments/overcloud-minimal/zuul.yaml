# Zuul configuration for overcloud-minimal. The parent job comes from zuul-jobs;
# the labels and the playbook under run are your site's to provide.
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
    description: Deploy overcloud-minimal on TripleO Wallaby.
    nodeset: overcloud-minimal-wallaby
    run: playbooks/deploy-overcloud.yaml
    timeout: 10800
    vars:
      tripleo_release: wallaby
      overcloud_roles:
        Controller: 1
        Compute: 1
