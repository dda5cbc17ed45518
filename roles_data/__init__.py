"""Built-in role specs and service groups."""
