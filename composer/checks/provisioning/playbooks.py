"""The stock playbooks that the baremetal file runs on its nodes, and their variables."""

import os
import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import nearest
from composer.checks.blame import bare
from composer.checks.rule import Problem, checks
from composer.deployment.place import Placed
from composer.deployment.provisioning.records import ProvisionedNode, ProvisionedRole
from composer.overcloud.overcloud import Overcloud

_FOLDER = "/usr/share/ansible/tripleo-playbooks"
_GROWVOLS = "cli-overcloud-node-growvols.yaml"
# The playbook's defaults grow /srv for the roles of these names alone.
_GROWN_FOR_SWIFT = ("Controller", "ObjectStorage")
_VARIABLES = {
    _GROWVOLS: "growvols_args role_growvols_args",
    "cli-overcloud-node-kernelargs.yaml": """defer_reboot kernel_args reboot_wait_timeout
        tuned_isolated_cores tuned_profile""",
    "cli-overcloud-openvswitch-dpdk.yaml": """disable_emc enable_tso handler lcore memory_channels
        nova_postcopy pmd pmd_auto_lb pmd_improvement_threshold pmd_load_threshold
        pmd_rebal_interval pmd_sleep_max revalidator socket_mem tuned_profile""",
}

NODE_PLAYBOOK = Rule(
    "node-playbook",
    "error",
    """An entry of `ansible_playbooks` in the baremetal file misspells a stock playbook, so
    provisioning fails. It is a warning if a variable is a near miss of one that the playbook reads,
    or if `growvols` is to share out more than the whole disk.""",
    """
      $ compose-env check --release wallaby -b baremetal.yaml
      # baremetal.yaml
      - name: Controller
      - name: Compute
        ansible_playbooks:
    -   - playbook: /usr/share/ansible/tripleo-playbooks/cli-overcloud-node-growvol.yaml
    +   - playbook: /usr/share/ansible/tripleo-playbooks/cli-overcloud-node-growvols.yaml
    """,
)


@checks(NODE_PLAYBOOK)
def stock_playbooks(overcloud: Overcloud) -> Iterator[Problem]:
    for role in overcloud.deployment.provisioning.roles:
        for entry in role.entry.part("ansible_playbooks").items():
            path = os.path.normpath(entry.text("playbook") or "")
            folder, name = os.path.split(path)
            if folder == _FOLDER and name in _VARIABLES:
                yield from _variables(name, entry.part("extra_vars"))
            elif path.startswith("/usr/share/") and (meant := nearest(name, _VARIABLES, 0.92)):
                position = entry.place.inside("playbook").value_position
                message = "The undercloud's packages have no playbook at this path."
                yield Problem(position, name, message, f"Write {_FOLDER}/{meant}.")


def _variables(playbook: str, given: Placed) -> Iterator[Problem]:
    known = _VARIABLES[playbook].split()
    for name, value in given.entries().items():
        unused = [each for each in known if each not in given.entries()]
        if name not in known and (meant := nearest(str(name), unused, 0.8)):
            message = f"{playbook} does not read {bare(str(name))}."
            yield Problem(value.place.position, name, message, f"Did you mean {meant}?", "warning")
    by_role = given.part("role_growvols_args").entries().values()
    for sizes in (given.part("growvols_args"), *by_role):
        total = sum(map(int, re.findall(r"=([0-9]{1,9})%", str(sizes.value))))
        if total > 100:
            message = f"These volumes take {total}% of the free space."
            fix = "Keep their sum within 100%."
            yield Problem(sizes.place.value_position, "growvols_args", message, fix, "warning")


SWIFT_WITHOUT_SPACE = Rule(
    "swift-without-space",
    "warning",
    """Swift keeps its objects in `/srv`, which on the whole-disk image is a volume of some 50 MB
    until `growvols` grows it. A role's own sizes replace the playbook's whole, and those name
    `/srv` only for roles called Controller and ObjectStorage. It is a note where a role of another
    name has no sizes of its own, and Glance does not use Swift.""",
    """
      $ compose-env check --release wallaby -b baremetal.yaml
      # baremetal.yaml
      - name: Compute
      - name: Controller
        ansible_playbooks:
        - playbook: /usr/share/ansible/tripleo-playbooks/cli-overcloud-node-growvols.yaml
    -     extra_vars: {growvols_args: /=8GB /var=100%}
    +     extra_vars: {growvols_args: /=8GB /srv=50GB /var=100%}
    """,
)


@checks(SWIFT_WITHOUT_SPACE)
def ungrown_swift_volume(overcloud: Overcloud) -> Iterator[Problem]:
    if not overcloud.release.client.ephemeral_heat or not overcloud.deployment.complete:
        return
    roles = {role.name: role for role in overcloud.roles if "SwiftStorage" in role.running}
    for provisioned in overcloud.deployment.provisioning.roles:
        role = roles.get(provisioned.name)
        if not role or role.parameter("SwiftUseLocalDir").value is False:
            continue
        if not any(map(_may_have_volumes, provisioned.nodes)):
            continue
        sizes = list(_sizes(provisioned))
        # A volume is named by its mount point, label or name, and Ansible fills in braces.
        if any(each.value is None or re.search("srv|{{", str(each.value)) for each in sizes):
            continue
        message = f"Swift on {role.name} keeps its objects in /srv, which is left at some 50 MB."
        if sizes:
            fix = "Give /srv a share here, such as /srv=10%."
            yield Problem(sizes[0].place.value_position, "growvols_args", message, fix)
        elif role.name not in _GROWN_FOR_SWIFT:
            fix = f"Run {_GROWVOLS} for the role, with a share for /srv in growvols_args."
            is_used = overcloud.parameter("GlanceBackend").value == "swift"
            position = provisioned.place.position
            yield Problem(position, role.name, message, fix, None if is_used else "note")


def _may_have_volumes(node: ProvisionedNode) -> bool:
    image = node.settings.get("image")
    return node.managed and (not image or "hardened" in (image.text("href") or "hardened"))


def _sizes(role: ProvisionedRole) -> Iterator[Placed]:
    """What the role gives each run of growvols. None stands for sizes that cannot be told."""
    for entry in role.entry.part("ansible_playbooks").items():
        path, given = entry.text("playbook") or "", entry.part("extra_vars")
        by_role = given.part("role_growvols_args").entries()
        if os.path.normpath(path) != f"{_FOLDER}/{_GROWVOLS}":
            if "growvol" in path:
                yield entry._replace(value=None)
        elif sizes := (
            given.entries().get("growvols_args") or by_role.get(role.name) or by_role.get("default")
        ):
            yield sizes
