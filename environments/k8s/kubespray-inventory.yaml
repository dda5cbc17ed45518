# Inventory for Kubespray v2.31.0, composed from k8s.
# In Kubespray's folder, with ansible==11.13.0:
#   ansible-playbook --become --inventory THIS_FILE cluster.yml
# Keep it away from Kubespray's sample group_vars, which would override these variables.
# The run leaves the administrator's kubeconfig in artifacts/. Keep it private.
# The spec gives no address for some hosts: their names must resolve.
all:
  vars:
    kube_network_plugin: calico
    kube_proxy_mode: iptables
    kubeconfig_localhost: true
    runc_package_name: runc-stays-for-podman
    runc_bin_dir: /usr/bin
  hosts:
    overcloud-controller-0: null
    overcloud-novacompute-0: null
  children:
    kube_control_plane:
      hosts:
        overcloud-controller-0: null
    etcd:
      hosts:
        overcloud-controller-0: null
    kube_node:
      hosts:
        overcloud-controller-0: null
        overcloud-novacompute-0: null
    k8s_cluster:
      children:
        kube_control_plane: null
        kube_node: null
