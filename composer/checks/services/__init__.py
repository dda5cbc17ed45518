"""Rules about which services the roles run."""
