"""The rules that several readers of a spec apply."""

from composer.base.rule import Rule

SPEC_SCHEMA = Rule(
    "spec-schema",
    "error",
    "The spec has an unknown key, or a value of the wrong kind, by its JSON Schema.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
    - roles: {Compute: {cuont: 2}}
    + roles: {Compute: {count: 2}}
    """,
)
SPEC_CYCLE = Rule(
    "spec-cycle",
    "error",
    "An `extends`, a role's `from` or a group leads back to itself.",
    """
      $ compose-env spec.yaml
      # spec.yaml
    - extends: spec.yaml
    + extends: k8s
    """,
)
SPEC_CONFLICT = Rule(
    "spec-conflict",
    "error",
    """The spec states one thing in two ways, so that one would be lost: `parameters` sets a role's
    count, say, or a network's range that `networks` gives.""",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
    - parameters: {ComputeCount: 2}
    + roles: {Compute: {count: 2}}
    """,
)
SPEC_UNUSED = Rule(
    "spec-unused",
    "error",
    """A key of the spec can have no effect with this release or this way of provisioning. A warning
    for `baremetal`, since one spec may serve releases with and without a baremetal file.""",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      first_address: 192.168.24.30
    + provisioning: preprovisioned
    """,
)
UNKNOWN_SERVICE = Rule(
    "unknown-service",
    "error",
    "The release has no service or group of this name.",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
    - roles: {Compute: {add: [Tunned]}}
    + roles: {Compute: {add: [Tuned]}}
    """,
)
HOST_ADDRESS = Rule(
    "host-address",
    "error",
    """An address in the spec is not one that a host can have there: it is malformed, lies outside
    the role's subnet, or is not the one that the deploy will give. Or a node that already runs has
    none.""",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
      networks: {ctlplane: {cidr: 192.0.2.0/24}}
    - roles: {Controller: {hosts: [{name: master-0, address: 192.0.3.11}]}}
    + roles: {Controller: {hosts: [{name: master-0, address: 192.0.2.11}]}}
    """,
)
REPEATED_HOST = Rule(
    "repeated-host",
    "error",
    """Two hosts of the spec have one name or one address. A retired host's name stays taken, since
    each deploy removes the node of that name.""",
    """
      $ compose-env spec.yaml
      # spec.yaml
      extends: k8s
    - roles: {Compute: {hosts: [{name: worker-0}, {name: worker-0}]}}
    + roles: {Compute: {hosts: [{name: worker-0}, {name: worker-1}]}}
    """,
)
