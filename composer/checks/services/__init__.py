"""Rules about which services the roles run."""

from composer.checks.rule import Rule
from composer.checks.services import company, habits, listing, templates, unlisted

RULES = [
    Rule(
        "unmapped-service",
        "error",
        "A role lists a service that no registry entry maps. Heat refuses the stack, even if the "
        "role has no nodes. Usually the name is misspelt, its environment file is not passed, or "
        "the roles data comes from another release.",
        listing.unmapped,
    ),
    Rule(
        "service-in-no-role",
        "warning",
        "An environment turns a service on, but no role lists it, so it is not deployed. In a "
        "stock environment it is a note, unless the file maps nothing else.",
        unlisted.in_no_role,
    ),
    Rule(
        "repeated-service",
        "warning",
        "A role lists a service twice, or under two names that lead to one template. Heat accepts "
        "it, and the service's tasks and settings are applied twice. It is a note for a service "
        "that is off, and for a pair that stock roles have too.",
        listing.repeated,
    ),
    Rule(
        "exclusive-services",
        "warning",
        "Two services do the same job, such as OVNController and NeutronOvsAgent on one role, or "
        "SwiftProxy and CephRgw in one overcloud. Pacemaker with PacemakerRemote is an error.",
        company.exclusive,
    ),
    Rule(
        "missing-service",
        "warning",
        "A service runs without one that it needs: containers without a runtime or "
        "ContainerImagePrepare, an RBD backend without a Ceph client, NovaCompute without "
        "NovaLibvirt, and the like. Heat accepts it, and the deploy or the service fails later. "
        "MySQL without Clustercheck, and a Pacemaker template on a role that does not list "
        "Pacemaker, are errors. On a role that is meant to have no nodes it is a note.",
        company.missing,
    ),
    Rule(
        "service-left-out",
        "note",
        "A role in the roles data lacks a service that is on, and that four in five of the tree's "
        "stock roles list, or four in five of those that resemble it. This "
        "finds roles that were copied from an older release. It is a warning where other roles "
        "have the service and it is either essential (such as Sshd or Timesync) or was turned on "
        "for all nodes by an environment (such as IpaClient).",
        habits.left_out,
    ),
    Rule(
        "wrong-service-template",
        "warning",
        "A service is mapped to the stock template of another service, although the tree has one "
        "of its own. The other service is deployed in its place.",
        templates.wrong_template,
    ),
]
