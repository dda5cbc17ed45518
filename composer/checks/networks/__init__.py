"""Rules about networks, addresses, host names and endpoints."""
