"""The files of a deploy in the client's order, merged, with the origin of each value."""
