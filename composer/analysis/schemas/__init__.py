"""JSON Schemas for editors: those that ship with the package, filled in from a catalog."""
