description: Three Kubernetes masters, reached through a proxy on each worker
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
