"""YAML in and out, findings and errors."""
