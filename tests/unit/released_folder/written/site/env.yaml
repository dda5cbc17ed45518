resource_registry: {OS::TripleO::NodeUserData: firstboot.yaml}
parameter_defaults:
  TimeZone: Europe/Paris
