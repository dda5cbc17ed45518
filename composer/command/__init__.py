"""Read a deploy command: its flags by release, its arguments, and the script around it."""
