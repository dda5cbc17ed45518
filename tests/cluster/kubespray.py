"""Kubespray's own files, run by the Ansible that each version asks for."""

import base64
import json
from pathlib import Path

from tests import undercloud
from tools.upstream import source_of

# What Ansible would find on a node.
NODE_FACTS = {
    "ansible_connection": "local",
    "ansible_python_interpreter": "{{ ansible_playbook_python }}",
    "ansible_architecture": "x86_64",
    "ansible_system": "Linux",
    "ansible_os_family": "RedHat",
    "ansible_distribution": "CentOS",
    "ansible_distribution_major_version": "8",
    "ansible_kernel": "4.18.0-553",
    "ansible_service_mgr": "systemd",
    "ansible_memtotal_mb": 8192,
    "ansible_hostname": "{{ inventory_hostname }}",
    "ansible_fqdn": "{{ inventory_hostname }}",
    "ansible_default_ipv4": {"address": "{{ ip | default('192.0.2.1') }}"},
    "ansible_default_ipv6": {},
    "ansible_all_ipv4_addresses": ["{{ ansible_default_ipv4.address }}"],
    "ansible_all_ipv6_addresses": [],
    "resolvconf_stat": {"stat": {"exists": True}},
    "resolvconf_slurp": {"content": base64.b64encode(b"nameserver 192.0.2.53").decode()},
}


class Checkout:
    def __init__(self, tag):
        self.tag, self.source = tag, source_of("kubespray", tag)
        self.roles = self.source / "roles"
        self._environment = undercloud.environment_of(self.source / "requirements.txt")

    def settings_of(self, folder, *roles):
        """A role with only the defaults and variables of Kubespray's, so that no task runs."""
        made = Path(folder, "settings")
        for kind in ("defaults", "vars"):
            (made / kind / "main").mkdir(parents=True, exist_ok=True)
            files = [f for role in roles for f in (self.roles / role / kind).glob("main*")]
            files = [each for f in files for each in (sorted(f.iterdir()) if f.is_dir() else [f])]
            for index, file in enumerate(files):
                (made / kind / "main" / f"{index:02}.yml").write_bytes(file.read_bytes())
        return str(made)

    def play(self, machine, inventory, plays, *arguments, variables=None, check=True):
        """Runs `plays`, or the playbook of that path, inside the machine's namespace."""
        playbook = plays
        if isinstance(plays, list):
            playbook = machine.root / "playbook.json"
            playbook.write_text(json.dumps(plays))
        (machine.root / "inventory.yaml").write_text(inventory, encoding="utf-8")
        return machine.run(
            self._environment / "bin/ansible-playbook",
            *("--inventory", machine.root / "inventory.yaml", playbook, *arguments),
            variables={
                "HOME": str(machine.root),
                "ANSIBLE_ROLES_PATH": str(self.roles),
                "ANSIBLE_PIPELINING": "true",
                "ANSIBLE_DEPRECATION_WARNINGS": "false",
                "ANSIBLE_REMOTE_TEMP": str(machine.root / "temporary"),
                "ANSIBLE_INVENTORY_UNPARSED_FAILED": "true",
                **(variables or {}),
            },
            timeout=1200,
            check=check,
        )


def with_facts(inventory):
    """An inventory's text, with facts in place of the nodes that a deploy would ask."""
    facts = "".join(f"    {name}: {json.dumps(value)}\n" for name, value in NODE_FACTS.items())
    assert "\nall:\n  vars:\n" in inventory
    return inventory.replace("\nall:\n  vars:\n", f"\nall:\n  vars:\n{facts}", 1)
