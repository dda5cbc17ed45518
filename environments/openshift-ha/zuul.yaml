# Zuul configuration for openshift-ha. The parent job comes from zuul-jobs;
# the labels are your site's. Commit all that -o writes at the project's root:
# the job runs playbooks/deploy-overcloud.yaml, which runs ci/deploy.sh.
# The tenant needs max-nodes-per-job: 9.
- nodeset:
    name: openshift-ha-stein
    nodes:
      - {name: undercloud, label: centos-7}
      - {name: master-0, label: centos-7}
      - {name: master-1, label: centos-7}
      - {name: master-2, label: centos-7}
      - {name: infra-0, label: centos-7}
      - {name: infra-1, label: centos-7}
      - {name: worker-0, label: centos-7}
      - {name: worker-1, label: centos-7}
      - {name: lb-0, label: centos-7}
    groups:
      - name: switch
        nodes: [undercloud]
      - name: peers
        nodes: [master-0, master-1, master-2, infra-0, infra-1, worker-0, worker-1, lb-0]
      - name: OpenShiftMaster
        nodes: [master-0, master-1, master-2]
      - name: OpenShiftInfra
        nodes: [infra-0, infra-1]
      - name: OpenShiftWorker
        nodes: [worker-0, worker-1]
      - name: LoadBalancer
        nodes: [lb-0]
- job:
    name: openshift-ha-stein
    parent: multinode
    description: Deploy openshift-ha on Stein.
    nodeset: openshift-ha-stein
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
        OpenShiftMaster: 3
        OpenShiftInfra: 2
        OpenShiftWorker: 2
        LoadBalancer: 1
