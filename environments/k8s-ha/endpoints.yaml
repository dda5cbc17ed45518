# API endpoints of k8s-ha: Kubernetes by Kubespray v2.31.0, with calico.

# Masters: their own API server
master-0: https://127.0.0.1:6443
master-1: https://127.0.0.1:6443
master-2: https://127.0.0.1:6443

# Workers: a local proxy to every master
worker-0: https://localhost:6443
worker-1: https://localhost:6443
