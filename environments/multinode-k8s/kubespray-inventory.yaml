# Inventory for Kubespray v2.4.0, composed from multinode-k8s.
# In Kubespray's folder, with ansible>=2.4.0:
#   ansible-playbook --become --inventory THIS_FILE --skip-tags docker cluster.yml
# Keep it away from Kubespray's sample group_vars, which would override these variables.
# The hosts must run Docker already.
# The run leaves the administrator's kubeconfig in artifacts/. Keep it private.
all:
  vars:
    loadbalancer_apiserver_localhost: false
    kube_network_plugin: calico
    kubeconfig_localhost: true
    kubelet_fail_swap_on: false
  hosts:
    overcloud-controller-0: {ansible_host: 192.168.24.30, ip: 192.168.24.30}
    overcloud-novacompute-0: {ansible_host: 192.168.24.31, ip: 192.168.24.31}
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
