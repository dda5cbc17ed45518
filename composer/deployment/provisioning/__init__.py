"""The baremetal, VIP and network files, and the environments that provisioning makes of them."""
