"""An overcloud's networks, nodes and NICs as plain records, and the files that state them."""
