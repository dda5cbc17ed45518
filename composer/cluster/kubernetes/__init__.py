"""Kubernetes, as Kubespray deploys it."""
