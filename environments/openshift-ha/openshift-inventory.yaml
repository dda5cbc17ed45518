# Inventory for OpenShift 3.11, composed from openshift-ha.
# In that version's openshift-ansible folder:
#   ansible-playbook --inventory THIS_FILE playbooks/prerequisites.yml
#   ansible-playbook --inventory THIS_FILE playbooks/deploy_cluster.yml
all:
  hosts:
    master-0: {ansible_host: 192.0.2.11, openshift_ip: 192.0.2.11}
    master-1: {ansible_host: 192.0.2.12, openshift_ip: 192.0.2.12}
    master-2: {ansible_host: 192.0.2.13, openshift_ip: 192.0.2.13}
    infra-0: {ansible_host: 192.0.2.21, openshift_ip: 192.0.2.21}
    infra-1: {ansible_host: 192.0.2.22, openshift_ip: 192.0.2.22}
    worker-0: {ansible_host: 192.0.2.31, openshift_ip: 192.0.2.31}
    worker-1: {ansible_host: 192.0.2.32, openshift_ip: 192.0.2.32}
    lb-0: {ansible_host: 192.0.2.10, openshift_ip: 192.0.2.10}
  children:
    OSEv3:
      vars:
        ansible_become: true
        openshift_deployment_type: origin
        openshift_release: v3.11
        openshift_master_cluster_hostname: openshift-internal.example.com
        openshift_master_cluster_public_hostname: openshift.example.com
        openshift_master_cluster_method: native
        openshift_master_default_subdomain: apps.example.com
        ansible_service_broker_install: false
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
            master-0: {openshift_node_group_name: node-config-master}
            master-1: {openshift_node_group_name: node-config-master}
            master-2: {openshift_node_group_name: node-config-master}
            infra-0: {openshift_node_group_name: node-config-infra}
            infra-1: {openshift_node_group_name: node-config-infra}
            worker-0: {openshift_node_group_name: node-config-compute}
            worker-1: {openshift_node_group_name: node-config-compute}
        lb:
          hosts:
            lb-0: null
          vars:
            r_openshift_loadbalancer_os_firewall_allow:
              - {service: openshift-api, port: 8443/tcp}
              - {service: openshift-router-http, port: 80/tcp}
              - {service: openshift-router-https, port: 443/tcp}
            openshift_loadbalancer_additional_frontends:
              - name: openshift-router-http
                mode: tcp
                options: [tcplog]
                binds: ['*:80']
                default_backend: openshift-router-http
              - name: openshift-router-https
                mode: tcp
                options: [tcplog]
                binds: ['*:443']
                default_backend: openshift-router-https
            openshift_loadbalancer_additional_backends:
              - name: openshift-router-http
                mode: tcp
                balance: source
                servers:
                  - {name: infra-0, address: '192.0.2.21:80', opts: check}
                  - {name: infra-1, address: '192.0.2.22:80', opts: check}
              - name: openshift-router-https
                mode: tcp
                balance: source
                servers:
                  - {name: infra-0, address: '192.0.2.21:443', opts: check}
                  - {name: infra-1, address: '192.0.2.22:443', opts: check}
