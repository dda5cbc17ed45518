"""The types of resource, as far as their attributes and their refusals go."""
