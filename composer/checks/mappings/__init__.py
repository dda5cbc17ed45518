"""Rules on the resource registry."""
