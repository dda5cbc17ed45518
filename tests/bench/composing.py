"""Composing, beside the imports that it cannot do without."""

import shutil
import sys
from pathlib import Path

import composer
from composer.emit.kinds import KINDS
from tests.bench.timing import RUNS, call, process
from tests.bench.workloads import write_spec
from tests.sites.large import spec_text

# The specs of clusters state no networks.
_FROM_NETWORKS = ("network-data", "vips")


def measure(session):
    main_job = _small_specs(session)
    _large_clusters(session, main_job)
    _large_site(session, main_job)


def _small_specs(session):
    bare = [sys.executable, "-c", "import click, yaml, ruamel.yaml, jsonschema"]
    imports, main_job = process(bare, 2 * RUNS), session.command("multinode-k8s", runs=2 * RUNS)
    session.heading("Composing", "Command", "Cost", "Times the imports")
    session.row("The imports alone", imports, 1)
    session.row("`multinode-k8s`", main_job, session.held(main_job / imports, most=1.5))
    for label, words in [
        ("`k8s-ha`", ["k8s-ha"]),
        ("`overcloud-ha`", ["overcloud-ha"]),
        ("`k8s-ha --templates`, warm", ["k8s-ha", "--templates", session.wallaby]),
        ("`list`", ["list"]),
        ("`--help`", ["--help"]),
    ]:
        cost = session.command(*words)
        session.row(label, cost, session.held(cost / imports))
    cost = call(lambda: composer.compose("multinode-k8s").emit())
    session.row('`composer.compose("multinode-k8s")`', cost, "")
    return main_job


def _large_clusters(session, main_job):
    sizes = ("5 roles, 100 hosts", "50 roles, 1,000 hosts")
    session.heading("Large clusters", "Output", *sizes, "Times `multinode-k8s`")
    kubernetes, openshift = (
        [write_spec(session.scratch / f"{name}{n}.yaml", 5 * n, 100 * n, name) for n in (1, 10)]
        for name in ("Kubernetes", "OpenShift")
    )
    for spec, other in zip(kubernetes, openshift):
        roles = composer.compose(spec).emit("roles-data")
        for name in (spec, other):
            Path(f"{name}.roles").write_text(roles)
    kinds = [kind for kind in KINDS if kind not in _FROM_NETWORKS]

    def once(kind):
        specs = openshift if kind == "openshift-inventory" else kubernetes
        return [session.command(x, "-r", f"{x}.roles", "--emit", kind, runs=1) for x in specs]

    # In turns, so that a slow spell of the machine falls on no output alone.
    rounds = [[once(kind) for kind in kinds] for _ in range(5)]
    for kind, costs in zip(kinds, zip(*rounds)):
        small, large = map(min, zip(*costs))
        session.row(f"`{kind}`", small, large, session.held(large / main_job, most=5))


def _large_site(session, main_job):
    title = "A folder for 1,000 hosts in 50 roles and 20 leaves"
    session.heading(title, "Release", "Command", "Times `multinode-k8s`", "`composer.compose`")
    spec, folder = session.scratch / "routed.yaml", session.scratch / "routed"
    spec.write_text(spec_text(hosts=1000, roles=50, leaves=20))

    def clear():
        shutil.rmtree(folder, ignore_errors=True)

    for release in ("16.2", "17.1"):
        cost = session.command(spec, "--release", release, "-o", folder, before=clear)
        called = call(
            lambda r=release: composer.compose(spec, release=r).write(folder), 1, before=clear
        )
        session.row(release, cost, session.held(cost / main_job, most=15), called)
