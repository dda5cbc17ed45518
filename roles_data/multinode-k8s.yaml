description: Kubernetes on the two nodes of a multinode CI job
extends: k8s
release: queens
provisioning: preprovisioned
# The job puts its nodes on an undercloud's default control plane, just above the DHCP range.
# A spec that lists its own hosts inherits neither.
examples: [networks.ctlplane, first_address]
networks:
  ctlplane: {cidr: 192.168.24.0/24, gateway: 192.168.24.1}
first_address: 192.168.24.30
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
