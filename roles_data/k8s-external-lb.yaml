description: Three Kubernetes masters behind an external load balancer
extends: k8s
# The addresses are from a documentation range: extend this spec and list your own hosts.
roles:
  Controller:
    hosts:
      - {name: master-0, address: 192.0.2.11}
      - {name: master-1, address: 192.0.2.12}
      - {name: master-2, address: 192.0.2.13}
  Compute:
    hosts:
      - {name: worker-0, address: 192.0.2.21}
      - {name: worker-1, address: 192.0.2.22}
kubernetes:
  loadbalancer_apiserver: {address: 198.51.100.10, port: 8383}
