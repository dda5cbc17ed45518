"""Rules about a site's own firewall rules."""
