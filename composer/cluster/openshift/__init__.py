"""OpenShift 3, as openshift-ansible deploys it."""
