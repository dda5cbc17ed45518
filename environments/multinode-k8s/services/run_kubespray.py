"""Runs Kubespray on the undercloud, from settings.json and overcloud.json beside this file.

The tasks of kubernetes-master.yaml write all three. Ansible copies this text as a template, so
it must hold none of Jinja's opening marks. Queens runs it with Python 2.7.
"""
# ruff: noqa: UP020, UP031

import io
import json
import os
import re
import subprocess
import sys
import time

import yaml

FOLDER = os.path.dirname(os.path.abspath(__file__))
LOG = os.path.join(FOLDER, "kubespray.log")
INVENTORY = os.path.join(FOLDER, "inventory")
GROUPS = os.path.join(INVENTORY, "groups.ini")
HOSTS = os.path.join(INVENTORY, "hosts.yml")
# The first Kubespray that knows each variable.
DEPLOY_CONTAINER_ENGINE = (2, 8)
IP6 = (2, 28)


class LiteralDumper(yaml.SafeDumper):
    """Marks text that Ansible would otherwise run as a template."""

    def represent_text(self, text):
        if re.search("[{][#%{]|^#jinja2:", text):
            return self.represent_scalar("!unsafe", text, style='"')
        return self.represent_scalar("tag:yaml.org,2002:str", text)


LiteralDumper.add_representer(type(b"".decode()), LiteralDumper.represent_text)


def read(name):
    with io.open(os.path.join(FOLDER, name), encoding="utf-8") as file:
        return json.load(file)


def open_private(path, mode):
    if not os.path.isdir(os.path.dirname(path)):
        os.makedirs(os.path.dirname(path))
    os.close(os.open(path, os.O_CREAT, 0o600))
    return open(path, mode)


def write(path, data):
    with open_private(path, "w") as file:
        yaml.dump(data, file, Dumper=LiteralDumper, default_flow_style=False)


def version_of(settings):
    return tuple(int(number) for number in re.findall("[0-9]+", settings["version"])[:2])


def host_variables(name, overcloud, settings):
    known = dict(overcloud["hosts"][name])
    address = known.pop(settings["network"] + "_ip", None)
    if not address:
        sys.exit(
            "%s has no address on the network %s. Add the network to its role, or set "
            "KubernetesNetwork." % (name, settings["network"])
        )
    ssh_user = known.pop("ansible_ssh_user", None)
    known["ansible_user"] = known.get("ansible_user") or ssh_user
    known.setdefault("ansible_ssh_private_key_file", overcloud["key"])
    known["ansible_become"] = True

    defaults = {}
    if ":" in address and version_of(settings) >= IP6:
        known["ip6"] = address
        defaults.update(ipv4_stack=False, ipv6_stack=True)
    else:
        known["ip"] = address
    if name in overcloud["groups"].get("docker", []):
        # Kubespray would replace or remove the Docker that TripleO manages.
        defaults.update(container_manager="docker", deploy_container_engine=False)
    # A host's variable would win over the user's.
    known.update(item for item in defaults.items() if item[0] not in settings["vars"])
    return {key: value for key, value in known.items() if value is not None}


def groups_text(overcloud, settings):
    """INI, because order counts and Ansible on Python 2 reads YAML's maps in any order."""
    first = settings["first_master"].lower()

    def members(role):
        hosts = overcloud["groups"].get("kubernetes_" + role, [])
        return sorted(hosts, key=lambda name: (name != first, name))

    if not members("master"):
        sys.exit("No host is a Kubernetes master. Give a role with that service a count.")
    if first and first not in members("master"):
        sys.exit("KubernetesFirstMaster is %s, which is not a master of this deploy." % first)
    names = settings["groups"]
    sections = (
        (names["masters"], members("master")),
        (names["workers"], members("worker")),
        (names["etcd"], members("etcd") or members("master")),
        (names["cluster"] + ":children", [names["masters"], names["workers"]]),
    )
    return "\n".join("[%s]\n%s\n" % (name, "\n".join(lines)) for name, lines in sections)


def write_inventory(overcloud, settings):
    groups = groups_text(overcloud, settings)
    hosts = {name: host_variables(name, overcloud, settings) for name in overcloud["hosts"]}
    # Old versions would leave the administrator's credentials in their own source folder.
    shared = {"artifacts_dir": os.path.join(INVENTORY, "artifacts")}
    with open_private(GROUPS, "w") as file:
        file.write(groups)
    write(HOSTS, {"all": {"hosts": hosts, "vars": shared}})
    write(os.path.join(INVENTORY, "group_vars", "all.yml"), settings["vars"])


def run(purpose, command, folder, **variables):
    """Output goes only to the log, and the command is never shown: either may hold a secret."""
    # TripleO's settings name its own plugins, roles and fact cache, for another Ansible.
    inherited = (
        (name, value)
        for name, value in os.environ.items()
        if not name.startswith("ANSIBLE_") and name != "PYTHONPATH"
    )
    with open_private(LOG, "a") as log, open(os.devnull) as nothing:
        log.write("== %s: %s\n" % (time.strftime("%Y-%m-%d %H:%M:%S"), purpose))
        log.flush()
        try:
            status = subprocess.call(
                [word.encode("utf-8") for word in command],
                cwd=folder,
                env=dict(inherited, **variables),
                stdin=nothing,
                stdout=log,
                stderr=log,
            )
        except OSError as error:
            sys.exit("Could not start %s: %s." % (command[0], error.strerror))
    if status:
        sys.exit("Failed to %s (exit status %d). See %s." % (purpose, status, LOG))


def source_folder(settings):
    if os.path.isabs(settings["source"]):
        return settings["source"]
    folder = os.path.join(FOLDER, "source")
    # The full name, as a branch may be named like the tag.
    tag = "refs/tags/" + settings["version"]
    purpose = "check out Kubespray " + settings["version"]
    run(purpose, ["git", "init", "--quiet", folder], FOLDER)
    for arguments in (
        ["fetch", "--depth=1", "--no-tags", "--", settings["source"], "+%s:%s" % (tag, tag)],
        ["checkout", "--quiet", "--force", "--detach", tag],
        ["clean", "-ffdxq"],
    ):
        run(
            purpose,
            ["git"] + arguments,  # noqa: RUF005
            folder,
            GIT_ALLOW_PROTOCOL="file:git:http:https:ssh",
            GIT_TERMINAL_PROMPT="0",
        )
    return folder


def main():
    settings, overcloud = read("settings.json"), read("overcloud.json")
    hosts = set(overcloud["hosts"])
    chosen = hosts if overcloud["limit"] is None else hosts.intersection(overcloud["limit"])
    if not chosen:
        print("This deploy covers no Kubernetes host.")
        return
    write_inventory(overcloud, settings)

    source = source_folder(settings)
    if not os.path.isfile(os.path.join(source, "cluster.yml")):
        sys.exit("%s has no cluster.yml. Set KubespraySource to a copy of Kubespray." % source)
    command = [settings["program"], "-i", GROUPS, "-i", HOSTS, "cluster.yml"]
    if chosen != hosts:
        command += ["--limit", ",".join(sorted(chosen)) + ",localhost"]
    has_docker = hosts.intersection(overcloud["groups"].get("docker", []))
    if has_docker and version_of(settings) < DEPLOY_CONTAINER_ENGINE:
        command += ["--skip-tags", "docker"]
    run(
        "run Kubespray " + settings["version"],
        command,
        source,
        ANSIBLE_CONFIG=os.path.join(source, "ansible.cfg"),
        # Ansible would otherwise go on without a file that it cannot read.
        ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED="true",
    )


if __name__ == "__main__":
    main()
