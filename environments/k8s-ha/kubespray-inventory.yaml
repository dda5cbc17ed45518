# Inventory for Kubespray v2.31.0, composed from k8s-ha.
# In Kubespray's folder, with ansible==11.13.0:
#   ansible-playbook --become --inventory THIS_FILE cluster.yml
# Keep it away from Kubespray's sample group_vars, which would override these variables.
# The run leaves the administrator's kubeconfig in artifacts/. Keep it private.
all:
  vars:
    kube_network_plugin: calico
    kube_proxy_mode: iptables
    kubeconfig_localhost: true
    runc_package_name: runc-stays-for-podman
    runc_bin_dir: /usr/bin
  hosts:
    master-0: {ansible_host: 192.0.2.11, ip: 192.0.2.11}
    master-1: {ansible_host: 192.0.2.12, ip: 192.0.2.12}
    master-2: {ansible_host: 192.0.2.13, ip: 192.0.2.13}
    worker-0: {ansible_host: 192.0.2.21, ip: 192.0.2.21}
    worker-1: {ansible_host: 192.0.2.22, ip: 192.0.2.22}
  children:
    kube_control_plane:
      hosts:
        master-0: null
        master-1: null
        master-2: null
    etcd:
      hosts:
        master-0: null
        master-1: null
        master-2: null
    kube_node:
      hosts:
        master-0: null
        master-1: null
        master-2: null
        worker-0: null
        worker-1: null
    k8s_cluster:
      children:
        kube_control_plane: null
        kube_node: null
