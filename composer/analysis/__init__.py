"""Questions about an existing deployment: preview, explain, diff, import and schemas."""
