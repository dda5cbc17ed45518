"""Deployments and specs of any size, drawn from a release's own parameters by a seed."""

import ipaddress
import random

import yaml

import composer
from composer.command.model import DeployCommand
from composer.deployment.load import load_deployment

STOCK_FILES = ["environments/docker-ha.yaml", "environments/low-memory-usage.yaml"]
# Parameters that roles, networks and specs decide.
_OF_THE_SITE = ("Compute", "Controller", "Count", "Mtu", "Role", "Storage", "VlanID")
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


def write_environments(folder, release, seed):
    """3 roles, 10 hosts, 8 site files and 42 parameters, for Heat alone. Gives -r and -e flags."""
    stock = load_deployment(DeployCommand(), release=release)
    controller, compute = stock.roles_data.entries[:2]
    plain = {key: value for key, value in compute.items() if "deprecated" not in key}
    del plain["HostnameFormatDefault"]
    folder.mkdir(parents=True)
    roles = _dump(folder / "roles.yaml", [controller, compute, {**plain, "name": "ComputeEdge"}])
    names = {f"overcloud-computeedge-{index}": f"edge-{index}" for index in range(4)}
    counts = {"ControllerCount": 3, "ComputeCount": 3, "ComputeEdgeCount": 4}
    nodes = _dump(folder / "nodes.yaml", {"parameter_defaults": {**counts, "HostnameMap": names}})
    return ["-r", roles, "-e", nodes, *_drawn_settings(folder, release, seed)]


def write_site(folder, spec, release, seed, more=()):
    """A composed folder whose deploy.sh also names drawn settings, and last of all edited.yaml."""
    folder.mkdir(parents=True)
    (folder / "spec.yaml").write_text(spec)
    composer.compose(folder / "spec.yaml", release=release).write(folder / "site")
    edit(folder / "site", 0)
    words = [*_drawn_settings(folder / "site", release, seed)]
    for number, settings in enumerate(more):
        words += [
            "-e",
            _dump(folder / f"site/more-{number}.yaml", {"parameter_defaults": settings}),
        ]
    words += ["-e", "edited.yaml"]
    script = folder / "site/deploy.sh"
    named = " ".join(word.removeprefix(f"{script.parent}/") for word in words)
    script.write_text(script.read_text().replace('"$@"', named))
    return script


def edit(site, number):
    _dump(site / "edited.yaml", {"parameter_defaults": {"NovaReservedHostMemory": 4096 + number}})


def isolated_spec():
    """Three controllers and two computes, on the five usual networks."""
    names = ["External", "InternalApi", "Storage", "StorageMgmt", "Tenant"]
    networks = {
        name: {"vlan": 10 + n, "cidr": f"172.16.{n}.0/24", "gateway": f"172.16.{n}.1"}
        for n, name in enumerate(names)
    }
    return yaml.safe_dump({"extends": "overcloud-ha", "networks": networks})


def _drawn_settings(folder, release, seed, files=7):
    """Each file sets six parameters to their defaults, which any seed leaves sound."""
    stock = load_deployment(DeployCommand(), release=release)
    settable = sorted(
        (name, declared[0][1].default)
        for name, declared in stock.stack.declarations.items()
        if name[0].isupper() and name not in stock.merged["parameter_defaults"].values
        if not any(word in name for word in _OF_THE_SITE)
        if len({repr(parameter.default) for _, parameter in declared}) == 1
        if all(type(p.default) in (bool, int) and not p.deprecated for _, p in declared)
    )
    chosen = random.Random(seed).sample(settable, min(6 * files, len(settable)))
    paths = [
        _dump(folder / f"settings-{n}.yaml", {"parameter_defaults": dict(chosen[n::files])})
        for n in range(files)
    ]
    return [word for path in paths for word in ("-e", path)]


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
