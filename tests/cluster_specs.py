"""Composing small cluster specs, and reading what comes out."""

import textwrap

import pytest
import yaml

import composer
from composer.base.errors import InputError

KUBERNETES_SPECS = ["k8s", "multinode-k8s", "k8s-ha", "k8s-external-lb"]

MASTER, WORKER, ETCD = "Kubernetes::Master", "Kubernetes::Worker", "Kubernetes::Etcd"


def role(*services, hosts):
    """`hosts` maps names to addresses."""
    return {
        "services": ["TripleoFirewall", *services],
        "hosts": [{"name": name, "address": address} for name, address in hosts.items()],
    }


def on_fitting_nodes(roles, kubernetes, release=None):
    """The spec, on a release whose nodes its Kubespray supports."""
    release = release or {"v2.4.0": "queens", "v2.11.0": "stein"}.get(kubernetes.get("kubespray"))
    for each in roles.values() if release == "queens" else ():
        each["services"].insert(0, "Docker")
    return {"release": release or "zed", "roles": roles, "kubernetes": kubernetes}


def two_nodes(release=None, **kubernetes):
    """One master that is no worker, and one worker."""
    roles = {
        "Controller": role(MASTER, hosts={"master": "192.0.2.11"}),
        "Compute": role(WORKER, hosts={"worker": "192.0.2.21"}),
    }
    return on_fitting_nodes(roles, kubernetes, release)


def three_tiers(prefix="192.0.2.", **kubernetes):
    """Masters, workers and etcd, each on a role of its own."""

    def hosts(stem, *numbers):
        return {f"{stem}-{index}": f"{prefix}{number}" for index, number in enumerate(numbers)}

    roles = {
        "Controller": role(MASTER, hosts=hosts("master", 11, 12)),
        "Compute": role(WORKER, hosts=hosts("worker", 21)),
        "BlockStorage": role(ETCD, hosts=hosts("etcd", 31, 32, 33)),
    }
    return on_fitting_nodes(roles, kubernetes)


def composed(folder, spec, **options):
    """`spec` is YAML text or plain values."""
    path = folder / "site.yaml"
    is_text = isinstance(spec, str)
    text = textwrap.dedent(spec).lstrip() if is_text else yaml.safe_dump(spec, sort_keys=False)
    path.write_text(text, encoding="utf-8")
    return composer.compose(str(path), **options)


def refusal(folder, spec, **options):
    with pytest.raises(InputError) as raised:
        composed(folder, spec, **options)
    return raised.value.findings


def told(findings):
    """Each finding without its file."""
    return [str(finding).removeprefix(f"{finding.position.file}:") for finding in findings]


def parameters(composition):
    return yaml.safe_load(composition.emit("environment"))["parameter_defaults"]
