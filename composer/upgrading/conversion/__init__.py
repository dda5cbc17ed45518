"""From a site whose networks and nodes Heat makes, to one that provisions them before the stack."""
