"""Runs Kubespray on the undercloud, from settings.json and overcloud.json beside this file.

With no arguments it runs cluster.yml, as a deploy does. Otherwise they are another of Kubespray's
playbooks, and options for ansible-playbook.

The tasks of kubernetes-master.yaml write all three. Ansible copies this text as a template, so
it must hold none of Jinja's opening marks. Queens runs it with Python 2.7.
"""
# ruff: noqa: RUF005, UP020, UP031

import io
import json
import os
import pwd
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
ARTIFACTS = os.path.join(INVENTORY, "artifacts")
# What the last successful run installed.
INSTALLED = "installed.json"
# cluster.yml would change these under a running cluster: the first two with no drain and in no
# order, and the rest, given with their defaults, by cutting off or resetting its nodes.
UPGRADED = ("kubespray", "kube_version")
FIXED = {
    "cluster_name": "cluster.local",
    "container_manager": "containerd",
    "etcd_deployment_type": "host",
    "kube_network_plugin": "calico",
    "kube_pods_subnet": "10.233.64.0/18",
    "kube_service_addresses": "10.233.0.0/18",
}
# Where the versions without an Ansible of their own have other defaults.
OLD_DEFAULTS = {"container_manager": "docker", "etcd_deployment_type": "docker"}
# The first Kubespray that needs a newer Ansible than any undercloud has, and the Pythons for it.
OWN_ANSIBLE = (2, 12)
PYTHONS = ("python3.12", "python3.11")
# The first Kubespray that knows each variable.
DEPLOY_CONTAINER_ENGINE = (2, 8)
IP6 = (2, 28)


TEXT = type(b"".decode())


class Expression(TEXT):
    """Text that Ansible is meant to run as a template."""


class LiteralDumper(yaml.SafeDumper):
    """Marks text that Ansible would otherwise run as a template."""

    def represent_text(self, text):
        if re.search("[{][#%{]|^#jinja2:", text):
            return self.represent_scalar("!unsafe", text, style='"')
        return self.represent_scalar("tag:yaml.org,2002:str", text)

    def represent_expression(self, text):
        return self.represent_scalar("tag:yaml.org,2002:str", TEXT(text))


LiteralDumper.add_representer(TEXT, LiteralDumper.represent_text)
LiteralDumper.add_representer(Expression, LiteralDumper.represent_expression)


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


def resolved(value, settings):
    """`value` with each expression and each reference to a secret as Ansible takes it."""
    if isinstance(value, list):
        return [resolved(item, settings) for item in value]
    if not isinstance(value, dict):
        return value
    if list(value) == ["jinja"]:
        return Expression(value["jinja"])
    if list(value) == ["from_vault"]:
        return Expression("{" * 2 + " %s " % value["from_vault"] + "}" * 2)
    if list(value) == ["from_env"]:
        if value["from_env"] not in settings["secrets"]:
            sys.exit("KubespraySecrets lacks %s. Deploy with deploy.sh." % value["from_env"])
        return settings["secrets"][value["from_env"]]
    return {key: resolved(item, settings) for key, item in value.items()}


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
    known = {key: value for key, value in known.items() if value is not None}
    for role, own in settings["role_vars"].items():
        if name in overcloud["groups"].get(role, []):
            known.update(resolved(own, settings))
    return known


def earlier_members(group):
    """The hosts of a group in the last run, in their order."""
    if not os.path.isfile(GROUPS):
        return []
    with open(GROUPS) as file:
        sections = [section.split() for section in file.read().split("\n\n")]
    return next((section[1:] for section in sections if section[:1] == ["[%s]" % group]), [])


def groups_text(overcloud, settings):
    """INI, because order counts and Ansible on Python 2 reads YAML's maps in any order."""
    first, names = settings["first_master"].lower(), settings["groups"]

    def members(group, *services):
        lists = (overcloud["groups"].get("kubernetes_" + service) for service in services)
        hosts = next((hosts for hosts in lists if hosts), [])
        # A new host goes last: at the head of the masters or of etcd, it would found a new cluster.
        earlier = [name for name in earlier_members(names[group]) if name in hosts]
        new = sorted(set(hosts) - set(earlier), key=lambda name: (name != first, name))
        return earlier + new

    masters = members("masters", "master")
    if not masters:
        sys.exit("No host is a Kubernetes master. Give a role with that service a count.")
    if first and first not in masters:
        sys.exit("KubernetesFirstMaster is %s, which is not a master of this deploy." % first)
    if first in earlier_members(names["masters"]):
        masters.sort(key=lambda name: name != first)
    sections = (
        (names["masters"], masters),
        (names["workers"], members("workers", "worker")),
        (names["etcd"], members("etcd", "etcd", "master")),
        (names["cluster"] + ":children", [names["masters"], names["workers"]]),
    )
    return "\n".join("[%s]\n%s\n" % (name, "\n".join(lines)) for name, lines in sections)


def write_inventory(overcloud, settings):
    groups = groups_text(overcloud, settings)
    hosts = {name: host_variables(name, overcloud, settings) for name in overcloud["hosts"]}
    # Old versions would leave the administrator's credentials in their own source folder.
    shared = {"artifacts_dir": ARTIFACTS}
    with open_private(GROUPS, "w") as file:
        file.write(groups)
    write(HOSTS, {"all": {"hosts": hosts, "vars": shared}})
    write(os.path.join(INVENTORY, "group_vars", "all.yml"), resolved(settings["vars"], settings))


def run(purpose, command, folder, may_fail=False, **variables):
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
                [word.encode("utf-8") if isinstance(word, TEXT) else word for word in command],
                cwd=folder,
                env=dict(inherited, **variables),
                stdin=nothing,
                stdout=log,
                stderr=log,
            )
        except OSError as error:
            sys.exit("Could not start %s: %s." % (command[0], error.strerror))
    if status and not may_fail:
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
            ["git"] + arguments,
            folder,
            GIT_ALLOW_PROTOCOL="file:git:http:https:ssh",
            GIT_TERMINAL_PROMPT="0",
        )
    return folder


def ansible_playbook(settings, source):
    if settings["program"] or version_of(settings) < OWN_ANSIBLE:
        return settings["program"] or "ansible-playbook"
    folder = os.path.join(FOLDER, "ansible-" + settings["version"])
    ready = os.path.join(folder, "ready")
    if not os.path.exists(ready):
        folders = os.environ.get("PATH", "").split(os.pathsep)
        candidates = (os.path.join(each, name) for name in PYTHONS for each in folders)
        python = next((path for path in candidates if os.access(path, os.X_OK)), None)
        if not python:
            sys.exit(
                "Kubespray %s needs %s on the undercloud. Install one, or set "
                "KubesprayAnsiblePlaybook." % (settings["version"], " or ".join(PYTHONS))
            )
        purpose = "install Kubespray's requirements"
        run(purpose, [python, "-m", "venv", "--clear", folder], source)
        pip = [os.path.join(folder, "bin", "python"), "-m", "pip"]
        run(purpose, pip + ["install", "-r", "requirements.txt"], source)
        open_private(ready, "w").close()
    return os.path.join(folder, "bin", "ansible-playbook")


def installation(settings):
    values = dict(FIXED, kubespray=settings["version"])
    values.update(OLD_DEFAULTS if version_of(settings) < OWN_ANSIBLE else {})
    values.update(settings["vars"])
    return {name: values.get(name) for name in UPGRADED + tuple(FIXED)}


def refuse_changes(settings, playbook):
    if not os.path.isfile(os.path.join(FOLDER, INSTALLED)):
        return
    before, now = read(INSTALLED), installation(settings)
    for name in FIXED:
        if before[name] != now[name]:
            sys.exit(
                "%s has changed, which would break the running cluster. Change it back, or delete "
                "%s if that cluster is gone." % (name, os.path.join(FOLDER, INSTALLED))
            )
    if playbook == "cluster.yml" and any(before[name] != now[name] for name in UPGRADED):
        sys.exit(
            "The version has changed, and a deploy does not upgrade a cluster. Run "
            "`%s %s upgrade-cluster.yml`, then deploy again."
            % (sys.executable, os.path.join(FOLDER, "run_kubespray.py"))
        )


def facts_playbook(source):
    """The arguments that gather every host's facts and change nothing."""
    if os.path.isfile(os.path.join(source, "playbooks", "facts.yml")):
        return ["playbooks/facts.yml", "--tags", "always"]
    path = os.path.join(FOLDER, "facts.yml")
    write(path, [{"hosts": "all", "gather_facts": True}])
    return [path]


def hand_over_kubeconfig(overcloud, settings):
    original = os.path.join(ARTIFACTS, "admin.conf")
    if not os.path.isfile(original):
        return
    os.chmod(original, 0o600)
    with open(original, "rb") as file:
        content = file.read()
    home = os.path.expanduser("~")
    if os.geteuid() == 0:
        try:
            user = pwd.getpwnam(settings["owner"])
        except KeyError:
            print("The administrator's kubeconfig is %s." % original)
            return
        # For good: root must not follow whatever links the user's folder holds.
        home = user.pw_dir
        os.setgroups([])
        os.setgid(user.pw_gid)
        os.setuid(user.pw_uid)
    path = os.path.join(home, ".kube", overcloud["stack"] + ".conf")
    os.umask(0o077)
    with open_private(path + ".new", "wb") as file:
        file.write(content)
    os.rename(path + ".new", path)
    print("The administrator's kubeconfig is %s." % path)


def main(arguments):
    settings, overcloud = read("settings.json"), read("overcloud.json")
    hosts = set(overcloud["hosts"])
    limit = None if arguments else overcloud["limit"]
    chosen = hosts if limit is None else hosts.intersection(limit)
    if not chosen:
        print("This deploy covers no Kubernetes host.")
        return
    arguments = arguments or ["cluster.yml"]
    playbook = arguments[0]
    installs = playbook in ("cluster.yml", "upgrade-cluster.yml")
    if installs:
        refuse_changes(settings, playbook)
    write_inventory(overcloud, settings)

    source = source_folder(settings)
    if not os.path.isfile(os.path.join(source, playbook)):
        sys.exit("%s has no %s. Set KubespraySource to a copy of Kubespray." % (source, playbook))
    command = [ansible_playbook(settings, source), "-i", GROUPS, "-i", HOSTS]
    if settings["vault"]:
        command += ["--extra-vars", "@" + settings["vault"]["file"]]
        command += ["--vault-password-file", settings["vault"]["password_file"]]
    variables = {
        "ANSIBLE_CONFIG": os.path.join(source, "ansible.cfg"),
        # Ansible would otherwise go on without a file that it cannot read.
        "ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED": "true",
        # Kubespray's own is /tmp, where other stacks' hosts of the same names would meet.
        "ANSIBLE_CACHE_PLUGIN_CONNECTION": os.path.join(FOLDER, "facts"),
    }
    if chosen != hosts:
        # Kubespray needs the facts of the hosts that are left out. One that is down may have them
        # cached, and Kubespray says so if it has not.
        run("gather facts", command + facts_playbook(source), source, True, **variables)
        arguments += ["--limit", ",".join(sorted(chosen)) + ",localhost"]
    has_docker = hosts.intersection(overcloud["groups"].get("docker", []))
    if has_docker and version_of(settings) < DEPLOY_CONTAINER_ENGINE:
        arguments += ["--skip-tags", "docker"]
    run("run Kubespray " + settings["version"], command + arguments, source, **variables)
    if installs:
        with open_private(os.path.join(FOLDER, INSTALLED), "w") as file:
            json.dump(installation(settings), file)
        hand_over_kubeconfig(overcloud, settings)


if __name__ == "__main__":
    main(sys.argv[1:])
