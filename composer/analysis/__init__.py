"""Questions about an existing deployment: explain, import, diff, upgrade and schemas."""
