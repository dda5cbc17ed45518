"""Rules on the names and values of parameters."""
