# Inventory for OpenShift 3.11, composed from openshift-gluster.
# In that version's openshift-ansible folder:
#   ansible-playbook --inventory THIS_FILE playbooks/prerequisites.yml
#   ansible-playbook --inventory THIS_FILE playbooks/deploy_cluster.yml
all:
  hosts:
    master-0: {ansible_host: 192.0.2.11, openshift_ip: 192.0.2.11}
    worker-0: {ansible_host: 192.0.2.31, openshift_ip: 192.0.2.31}
    worker-1: {ansible_host: 192.0.2.32, openshift_ip: 192.0.2.32}
    worker-2: {ansible_host: 192.0.2.33, openshift_ip: 192.0.2.33}
  children:
    OSEv3:
      vars:
        ansible_become: true
        openshift_deployment_type: origin
        openshift_release: v3.11
        openshift_master_cluster_method: native
        openshift_master_default_subdomain: apps.example.com
        openshift_storage_glusterfs_wipe: false
        openshift_hosted_registry_storage_kind: glusterfs
        openshift_master_dynamic_provisioning_enabled: true
        openshift_storage_glusterfs_storageclass_default: true
        ansible_service_broker_install: true
        openshift_enable_service_catalog: true
      children:
        masters:
          hosts:
            master-0: null
        etcd:
          hosts:
            master-0: null
        nodes:
          hosts:
            master-0: {openshift_node_group_name: node-config-master-infra}
            worker-0: {openshift_node_group_name: node-config-compute}
            worker-1: {openshift_node_group_name: node-config-compute}
            worker-2: {openshift_node_group_name: node-config-compute}
        glusterfs:
          hosts:
            worker-0: {glusterfs_devices: [/dev/vdb]}
            worker-1: {glusterfs_devices: [/dev/vdb]}
            worker-2: {glusterfs_devices: [/dev/vdb]}
