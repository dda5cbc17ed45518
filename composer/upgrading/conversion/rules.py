"""What several parts of a conversion report."""

from composer.base.rule import Rule

INEXACT_CONVERSION = Rule(
    "inexact-conversion",
    "error",
    """`upgrade -o` could not write a NIC layout, a network or a node so that it comes to what it
    does today. It is a warning where the two could not be compared. The checklist repeats it.""",
    """
      $ compose-env upgrade --release 16.2 --to 17.1 -o new --templates -r roles.yaml -e site.yaml
      # roles.yaml
      - {name: Edge, CountDefault: 1, tags: [primary, controller], ServicesDefault: []}
      # site.yaml
      resource_registry:
        OS::TripleO::Edge::Net::SoftwareConfig: edge.yaml
      parameter_defaults:
        ControlFixedIPs: [{ip_address: 192.168.24.9}]
        EdgeIPs: {ctlplane: [192.168.24.10]}
      # edge.yaml
      heat_template_version: rocky
      parameters:
        ControlPlaneIp: {type: string}
      resources:
        Suffix: {type: OS::Heat::RandomString}
        Layout:
          type: OS::Heat::StructuredConfig
          properties:
            config:
              network_config:
                - type: interface
    -             name: {get_attr: [Suffix, value]}
    +             name: nic1
                  use_dhcp: true
    """,
)
