# API endpoints of multinode-k8s: Kubernetes by Kubespray v2.4.0, with calico.

# Masters: their own API server
overcloud-controller-0: https://127.0.0.1:6443

# Workers: the first master
overcloud-novacompute-0: https://192.168.24.30:6443
