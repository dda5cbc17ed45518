"""A cluster as the servers, networks and security groups of an OpenStack project."""
