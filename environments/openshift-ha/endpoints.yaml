# API endpoints of openshift-ha: OpenShift 3.11 (origin).
# For clients: https://openshift.example.com:8443

# Nodes: the lb hosts
master-0: https://openshift-internal.example.com:8443
master-1: https://openshift-internal.example.com:8443
master-2: https://openshift-internal.example.com:8443
infra-0: https://openshift-internal.example.com:8443
infra-1: https://openshift-internal.example.com:8443
worker-0: https://openshift-internal.example.com:8443
worker-1: https://openshift-internal.example.com:8443
