"""Rules on NIC layouts. A bad one cuts a node off in the middle of a deploy."""
