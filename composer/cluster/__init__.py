"""The cluster that a spec describes: its topology and network flows."""
