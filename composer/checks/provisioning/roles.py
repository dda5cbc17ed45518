"""The roles of the baremetal file, against the roles data and the environments."""

import os
from collections.abc import Iterator

from composer.base.files import MISSING_FILE
from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.wording import counted, did_you_mean, nearest
from composer.checks.networks.agreement import NO_QUORUM
from composer.checks.rule import Problem, checks
from composer.command.model import file_and_line, path_within, short_path
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.overcloud.overcloud import Overcloud
lazy from composer.deployment.named_files import beside_baremetal_file

UNKNOWN_PROVISIONED_ROLE = Rule(
    "unknown-provisioned-role",
    "error",
    """The baremetal file names a role that the roles data lacks, or one role twice. Nothing refuses
    an unknown role: its nodes are provisioned and never deployed. With a count of 0 it is a
    warning.""",
    """
      $ compose-env check --release wallaby -b baremetal.yaml
      # baremetal.yaml
    - - name: Controler
    + - name: Controller
      - name: Compute
    """,
)


@checks(UNKNOWN_PROVISIONED_ROLE)
def unknown_roles(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    known, lines = deployment.roles_data.indexes, dict[str, int]()
    for role in deployment.provisioning.roles:
        position = role.place.inside("name").value_position
        if role.name in lines:
            message = f"{role.name} is also on line {lines[role.name]}, and only the last counts."
            yield Problem(position, role.name, message, "Join the two entries.")
        elif role.name not in known and deployment.roles_data.readable:
            message = f"The roles data has no role {role.name}, so its nodes are never deployed."
            fix = did_you_mean(role.name, known, "Add the role to the roles data, given with -r.")
            doubtful = lacks_roles_data(deployment) and not nearest(role.name, known, 0.9)
            severity: Severity = "warning" if doubtful or not role.count else "error"
            yield Problem(position, role.name, message, fix, severity)
        lines.setdefault(role.name, position.line)


@checks(NO_QUORUM)
def two_misspelt_controllers(overcloud: Overcloud) -> Iterator[Problem]:
    """The overcloud lacks these nodes until the name is right, but their count is already wrong."""
    provisioned = {role.name: role for role in overcloud.deployment.provisioning.roles}
    pairs = [role for role in provisioned.values() if role.count == 2]
    members = [role.name for role in overcloud.roles if pairs and "Pacemaker" in role.running]
    for role in pairs if len(members) == 1 and members[0] not in provisioned else ():
        if role.name not in overcloud.deployment.roles_data.indexes and nearest(
            role.name, members, 0.9
        ):
            message = f"Two nodes of {members[0]} have no majority once either one is lost."
            position = role.place.inside("count").value_position
            yield Problem(position, f"{members[0]}Count", message, "Use one node, or three.")


def lacks_roles_data(deployment: Deployment) -> bool:
    """Files that are checked on their own may go with roles data that was not given."""
    return deployment.roles_data.stock and not deployment.command.deploys


TOO_MANY_INSTANCES = Rule(
    "too-many-instances",
    "error",
    """A role of the baremetal file lists more provisioned instances than its `count`, which is 1
    unless it is given. Provisioning refuses the file.""",
    """
      $ compose-env check --release wallaby -b baremetal.yaml
      # baremetal.yaml
      - name: Controller
      - name: Compute
    +   count: 2
        instances: [{name: node1}, {name: node2}]
    """,
)


@checks(TOO_MANY_INSTANCES)
def counts_below_instances(overcloud: Overcloud) -> Iterator[Problem]:
    for role in overcloud.deployment.provisioning.roles:
        count = role.entry.value.get("count", 1)
        if type(count) is int and 0 <= count < role.count:
            message = (
                f"{role.name} has {counted(role.count, 'instance')}, but its count is {count}."
            )
            fix = f"Set count: {role.count}, or mark those that leave with provisioned: false."
            yield Problem(role.place.inside("count").position, "count", message, fix)


ROLE_WITHOUT_SERVICES = Rule(
    "role-without-services",
    "error",
    """From Wallaby on the client gives an empty list of services to each role whose count is 0, and
    it counts before `-b` provisions anything. A role whose count stands only in the baremetal file
    gets its nodes, and the deploy succeeds with nothing on them.""",
    """
      $ compose-env check --release wallaby --script deploy.sh
      # deploy.sh
      openstack overcloud deploy --templates -b baremetal.yaml -e site.yaml
      # baremetal.yaml
      - name: Controller
      - name: Compute
      - name: ObjectStorage
      # site.yaml
      parameter_defaults:
        ComputeCount: 1
    +   ObjectStorageCount: 1
    """,
)


@checks(ROLE_WITHOUT_SERVICES)
def emptied_roles(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    emptied = {role.name for role in deployment.roles if role.emptied and role.nodes > 0}
    for role in deployment.provisioning.roles if deployment.roles_data.readable else ():
        if role.name in emptied and role.count_is_known:
            message = (
                f"The client counts no nodes for {role.name} before it reads this file, "
                "and so leaves the role without services."
            )
            fix = f"Set {role.name}Count: {role.count} in an environment too."
            yield Problem(role.place.inside("count").position, f"{role.name}Count", message, fix)


IDLE_NODES = Rule(
    "idle-nodes",
    "warning",
    """An environment's `<Role>Count` is lower than the count in the baremetal file. The environment
    wins, so the other nodes are provisioned and not deployed, or leave the overcloud.""",
    """
      $ compose-env check --release wallaby -b baremetal.yaml -e site.yaml
      # baremetal.yaml
      - name: Controller
      - {name: Compute, count: 3}
      # site.yaml
      parameter_defaults:
    -   ComputeCount: 2
    +   ComputeCount: 3
    """,
)


@checks(IDLE_NODES)
def lowered_counts(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    deployed = {role.name: role.count for role in overcloud.roles}
    for role in deployment.provisioning.roles:
        setting = deployment.setting(f"{role.name}Count")
        lower = role.count_is_known and deployed.get(role.name, role.count) < role.count
        if (
            lower
            and setting
            and not setting.layer.added
            and not deployment.may_override(setting.layer)
        ):
            where = role.place.inside("count").position
            message = (
                f"This deploys {deployed[role.name]} of the {counted(role.count, 'node')} that "
                f"{file_and_line(where)} provisions."
            )
            yield Problem(
                setting.locate(value=True), setting.key, message, "Make the counts equal."
            )


@checks(MISSING_FILE)
def missing_playbooks(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    for role in deployment.provisioning.roles:
        for entry in role.entry.part("ansible_playbooks").items():
            written = entry.text("playbook")
            # Those of the undercloud's packages cannot be looked for here.
            if not written or path_within("/usr/share", os.path.normpath(written)):
                continue
            file = Location(os.path.abspath(beside_baremetal_file(deployment, written)), False)
            if not deployment.files.exists(file) and not deployment.files.is_declared_absent(file):
                message = f"The playbook {short_path(file.path)} does not exist."
                position = entry.place.inside("playbook").value_position
                yield Problem(position, written, message, deployment.files.fix_for_missing(file))
