# API endpoints of multinode-k8s: Kubernetes by Kubespray v2.4.0, with calico.
# A host's name stands for the address that the deploy will give it.

# Masters: their own API server
overcloud-controller-0: https://127.0.0.1:6443

# Workers: the first master
overcloud-novacompute-0: https://overcloud-controller-0:6443
