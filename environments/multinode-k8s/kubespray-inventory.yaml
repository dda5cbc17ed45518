# Inventory for Kubespray v2.4.0, composed from multinode-k8s.
# In Kubespray's folder, with ansible>=2.4.0:
#   ansible-playbook --become --inventory THIS_FILE cluster.yml
# Keep it away from Kubespray's sample group_vars, which would override these variables.
# The spec gives no address for some hosts: their names must resolve.
all:
  vars:
    loadbalancer_apiserver_localhost: false
    kube_network_plugin: calico
  hosts:
    overcloud-controller-0: null
    overcloud-novacompute-0: null
  children:
    kube-master:
      hosts:
        overcloud-controller-0: null
    etcd:
      hosts:
        overcloud-controller-0: null
    kube-node:
      hosts:
        overcloud-controller-0: null
        overcloud-novacompute-0: null
    k8s-cluster:
      children:
        kube-master: null
        kube-node: null
