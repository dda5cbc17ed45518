"""Each node's NIC layout, as os-net-config will get it."""
