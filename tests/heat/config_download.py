"""Runs the tasks that Heat produced with real Ansible, as TripleO's config-download does."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import yaml

from tests import undercloud

ANSIBLE_PLAYBOOK = undercloud.program("ansible-playbook")
UNDERCLOUD = {
    "ansible_connection": "local",
    "ansible_python_interpreter": undercloud.program("python"),
}
# Kubespray gives the first host of these a special part.
ORDERED_GROUPS = ("kube_control_plane", "kube-master", "etcd")
STEPS = (1, 2, 3)


class Run(NamedTuple):
    succeeded: bool
    # What TripleO's Ansible printed, with -vvv.
    output: str
    # What the recording playbook saw, if it ran.
    record: dict | None
    folder: Path

    @property
    def log(self):
        return (self.folder / "kubespray.log").read_text()


def recording_kubespray(folder, revision="folder"):
    """A folder that stands in for Kubespray."""
    folder.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).with_name("recording_playbook.yml"), folder / "cluster.yml")
    (folder / "ansible.cfg").write_text("[defaults]\nforce_valid_group_names = ignore\n")
    (folder / "revision").write_text(revision)
    return folder


def run_tasks(tasks, inventory, folder, *, arguments=(), environment=None):
    """Runs external_deploy_tasks at the steps around Kubespray's. Each connection is local."""
    work = folder / "config download"
    work.mkdir(exist_ok=True)
    record_file = folder / "record.json"
    record_file.unlink(missing_ok=True)
    plays = [
        {
            "hosts": "undercloud",
            "gather_facts": False,
            "become": False,
            "vars": {"step": str(step)},
            "tasks": [{"include_tasks": "tasks.yaml"}],
        }
        for step in STEPS
    ]
    local = {
        "all": {"vars": {"ansible_connection": "local"}},
        **inventory,
        "Undercloud": {"hosts": {"undercloud": UNDERCLOUD}},
    }
    for name, content in (("tasks", tasks), ("playbook", plays), ("inventory", local)):
        (work / f"{name}.yaml").write_text(yaml.safe_dump(content))
    done = subprocess.run(
        [ANSIBLE_PLAYBOOK, "-vvv", "--diff", "-i", "inventory.yaml", "playbook.yaml", *arguments],
        cwd=work,
        env={
            "PATH": f"{Path(ANSIBLE_PLAYBOOK).parent}:{os.environ['PATH']}",
            "HOME": str(folder),
            "LC_ALL": "C.UTF-8",
            "RECORD_FILE": str(record_file),
            # The client sets these from Wallaby on.
            "ANSIBLE_INJECT_FACT_VARS": "False",
            "ANSIBLE_PIPELINING": "True",
            **(environment or {}),
        },
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return Run(done.returncode == 0, done.stdout, _read(record_file), work / "kubespray")


def _read(record_file):
    if not record_file.exists():
        return None
    record = json.loads(record_file.read_text())
    seen = zip(record.pop("names"), record.pop("seen"))
    record["hosts"] = {name: variables for name, variables in seen if variables}
    record["groups"] = {
        name: hosts if name in ORDERED_GROUPS else sorted(hosts)
        for name, hosts in record["groups"].items()
        if name not in ("all", "ungrouped")
    }
    return record
