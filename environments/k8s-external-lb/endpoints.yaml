# API endpoints of k8s-external-lb: Kubernetes by Kubespray v2.31.0, with calico.

# Masters: the load balancer
master-0: https://198.51.100.10:8383
master-1: https://198.51.100.10:8383
master-2: https://198.51.100.10:8383

# Workers: the load balancer
worker-0: https://198.51.100.10:8383
worker-1: https://198.51.100.10:8383
