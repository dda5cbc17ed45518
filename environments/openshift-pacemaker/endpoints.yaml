# API endpoints of openshift-pacemaker: OpenShift 3.1 (openshift-enterprise).
# For clients: https://openshift.example.com:8443

# Nodes: Pacemaker's virtual address
master-0: https://openshift-internal.example.com:8443
master-1: https://openshift-internal.example.com:8443
master-2: https://openshift-internal.example.com:8443
infra-0: https://openshift-internal.example.com:8443
worker-0: https://openshift-internal.example.com:8443
worker-1: https://openshift-internal.example.com:8443
