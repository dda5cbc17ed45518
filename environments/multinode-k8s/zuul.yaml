# Zuul configuration for multinode-k8s. The parent job comes from zuul-jobs;
# the labels are your site's. Commit all that -o writes at the project's root:
# the job runs playbooks/deploy-overcloud.yaml, which runs ./deploy.sh.
- nodeset:
    name: multinode-k8s-queens
    nodes:
      - {name: undercloud, label: centos-7}
      - {name: overcloud-controller-0, label: centos-7}
      - {name: overcloud-novacompute-0, label: centos-7}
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
    name: multinode-k8s-queens
    parent: multinode
    description: Deploy multinode-k8s on Queens.
    nodeset: multinode-k8s-queens
    run: playbooks/deploy-overcloud.yaml
    timeout: 10800
    vars:
      tripleo_release: queens
      tripleo_repositories:
        - https://trunk.rdoproject.org/centos7-queens/current-tripleo/delorean.repo
        - https://trunk.rdoproject.org/centos7-queens/delorean-deps.repo
      bridge_name: br-ex
      bridge_configure_address: false
      overcloud_roles:
        Controller: 1
        Compute: 1
