"""Heat's template language, evaluated without Heat. Start at `evaluation`."""
