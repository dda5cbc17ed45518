"""The stock playbooks that the baremetal file runs on its nodes, and their variables."""

import os
import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import nearest
from composer.checks.blame import bare
from composer.checks.rule import Problem, checks
from composer.deployment.place import Placed
from composer.overcloud.overcloud import Overcloud

_FOLDER = "/usr/share/ansible/tripleo-playbooks"
_VARIABLES = {
    "cli-overcloud-node-growvols.yaml": "growvols_args role_growvols_args",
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
