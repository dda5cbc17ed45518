description: Kubernetes on the two nodes of a multinode CI job
extends: k8s
release: queens
roles:
  Controller:
    nic_config: multinode
  Compute:
    nic_config: multinode
kubernetes:
  # Kubelets register with the first master, not with a proxy on their own node.
  loadbalancer_apiserver_localhost: false
parameters:
  Debug: true
