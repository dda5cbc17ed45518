"""Compose and check TripleO/Heat environments."""
