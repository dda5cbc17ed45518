"""Deployments and specs of any size, drawn from a release's own parameters by a fixed seed."""

import ipaddress
import random

import yaml

from composer.command.model import DeployCommand
from composer.deployment.load import load_deployment

STOCK_FILES = ["environments/docker-ha.yaml", "environments/low-memory-usage.yaml"]
_SECTIONS = {
    "Kubernetes": {
        "loadbalancer_apiserver": {"address": "198.51.100.10", "port": 8383},
        "vars": {"kube_pods_subnet": "10.128.0.0/12"},
    },
    "OpenShift": {
        "hostname": "api.example.com",
        "vars": {"osm_cluster_network_cidr": "10.128.0.0/12"},
    },
}


def write_deployment(folder, release, scale):
    """At scale 1: 3 roles, 10 hosts, 8 site files and 40 parameters. Gives -r and -e flags."""
    stock = load_deployment(DeployCommand(), release=release)
    controller, compute = stock.roles_data.entries[:2]
    plain = {key: value for key, value in compute.items() if "deprecated" not in key}
    del plain["HostnameFormatDefault"]
    extra = [f"Compute{number}" for number in range(3 * scale - 2)]
    folder.mkdir(parents=True)
    roles = _dump(
        folder / "roles.yaml", [controller, compute, *({**plain, "name": n} for n in extra)]
    )

    settable = sorted(
        (name, declared[0][1].default)
        for name, declared in stock.stack.declarations.items()
        if name[0].isupper() and name not in stock.merged["parameter_defaults"].values
        if not name.startswith(("Controller", "Compute", "Role")) and not name.endswith("Count")
        if all(type(p.default) in (bool, int, str) and not p.deprecated for _, p in declared)
    )
    chosen = random.Random(7).sample(settable, 40 * scale)
    names = {
        f"overcloud-{role.lower()}-{index}": f"{role.lower()}-node-{index}"
        for role in extra
        for index in range(4)
    }
    counts = {"ControllerCount": 3, "ComputeCount": 3, **{f"{role}Count": 4 for role in extra}}
    sections = [{**counts, "HostnameMap": names}]
    sections += [dict(chosen[start :: 8 * scale - 1]) for start in range(8 * scale - 1)]
    files = [
        _dump(folder / f"site-{number}.yaml", {"parameter_defaults": section})
        for number, section in enumerate(sections)
    ]
    return ["-r", roles, *(word for file in files for word in ("-e", file))]


def write_spec(path, roles, hosts, platform):
    """A cluster of three masters, with the other hosts spread over worker roles."""
    addresses = map(str, ipaddress.ip_network("10.0.0.0/16").hosts())

    def named(stem, count):
        return [{"name": f"{stem}-{index}", "address": next(addresses)} for index in range(count)]

    each, more = divmod(hosts - 3, roles - 1)
    workers = {
        f"Pool{number}": {
            "services": ["base", f"{platform}::Worker"],
            "hosts": named(f"pool{number}", each + (number < more)),
        }
        for number in range(roles - 1)
    }
    masters = {"services": ["base", f"{platform}::Master"], "hosts": named("master", 3)}
    spec = {
        "release": "wallaby",
        "roles": {"Controller": masters, **workers},
        platform.lower(): _SECTIONS[platform],
        "firewall": {"exporter": {"ports": [9100], "sources": ["ctlplane"]}},
        "openstack": {
            "image": "linux",
            "flavor": "large",
            "external_network": "public",
            "ssh_sources": ["203.0.113.7"],
            "subnet": "10.0.0.0/16",
        },
    }
    return _dump(path, spec)


def _dump(path, data):
    path.write_text(yaml.safe_dump(data, sort_keys=False))
    return str(path)
