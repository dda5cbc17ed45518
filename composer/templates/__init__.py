"""Find, fetch, render and index a template tree."""
