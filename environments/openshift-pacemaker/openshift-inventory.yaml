# Inventory for OpenShift 3.1, composed from openshift-pacemaker.
# In that version's openshift-ansible folder:
#   ansible-playbook --inventory THIS_FILE playbooks/byo/config.yml
# The environment must hold OPENSHIFT_CLUSTER_PASSWORD.
all:
  hosts:
    master-0: {ansible_host: 192.0.2.11, openshift_ip: 192.0.2.11}
    master-1: {ansible_host: 192.0.2.12, openshift_ip: 192.0.2.12}
    master-2: {ansible_host: 192.0.2.13, openshift_ip: 192.0.2.13}
    infra-0: {ansible_host: 192.0.2.21, openshift_ip: 192.0.2.21}
    worker-0: {ansible_host: 192.0.2.31, openshift_ip: 192.0.2.31}
    worker-1: {ansible_host: 192.0.2.32, openshift_ip: 192.0.2.32}
  children:
    OSEv3:
      vars:
        ansible_sudo: true
        deployment_type: openshift-enterprise
        openshift_release: v3.1
        openshift_master_cluster_hostname: openshift-internal.example.com
        openshift_master_cluster_public_hostname: openshift.example.com
        ansible_ssh_user: root
        openshift_master_cluster_method: pacemaker
        osm_default_subdomain: apps.example.com
        openshift_master_cluster_vip: 192.0.2.10
        openshift_master_cluster_public_vip: 192.0.2.10
        openshift_master_cluster_password: '{{ lookup("env", "OPENSHIFT_CLUSTER_PASSWORD") or OPENSHIFT_CLUSTER_PASSWORD_is_not_in_the_environment }}'
      children:
        masters:
          hosts:
            master-0: null
            master-1: null
            master-2: null
        etcd:
          hosts:
            master-0: null
            master-1: null
            master-2: null
        nodes:
          hosts:
            master-0: null
            master-1: null
            master-2: null
            infra-0: {openshift_node_labels: {region: infra}}
            worker-0: {openshift_node_labels: {region: primary}}
            worker-1: {openshift_node_labels: {region: primary}}
