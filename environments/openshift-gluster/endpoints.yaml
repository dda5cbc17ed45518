# API endpoints of openshift-gluster: OpenShift 3.11 (origin).
# For clients: https://master-0:8443

# Nodes: the master
master-0: https://master-0:8443
worker-0: https://master-0:8443
worker-1: https://master-0:8443
worker-2: https://master-0:8443
