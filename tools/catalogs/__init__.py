"""Builds the built-in catalogs from the last commit of each branch of the templates."""
