"""What the client refuses, or does unasked, before it calls Heat."""
