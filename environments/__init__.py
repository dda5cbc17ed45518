"""Our Heat service templates, and the composed built-in specs."""
