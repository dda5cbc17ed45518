# API endpoints of k8s: Kubernetes by Kubespray v2.31.0, with calico.

# Masters: their own API server
overcloud-controller-0: https://127.0.0.1:6443

# Workers: a local proxy to every master
overcloud-novacompute-0: https://localhost:6443
