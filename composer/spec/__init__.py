"""Load, extend and resolve a role spec."""
