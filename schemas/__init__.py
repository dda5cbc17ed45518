"""JSON Schemas for specs, environments, roles data and network data."""
