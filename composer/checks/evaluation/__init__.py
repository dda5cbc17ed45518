"""Rules that rest on evaluating the templates."""
