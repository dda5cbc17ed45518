"""The outputs, a module for each kind."""
