"""Rules on the baremetal, VIP and network files, and on the ports that come of them."""
