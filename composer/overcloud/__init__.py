"""The one answer to what will be deployed. Every command and rule reads it."""
