"""Rules on reading files, and on the shape of environments and templates."""
