"""Times every command beside Heat's validation and the bare imports. Exits 1 if a floor fails."""

import functools
import os
import sys
import tempfile
from pathlib import Path

import composer
from composer.emit.kinds import KINDS
from composer.templates.official import official_tree
from composer.templates.releases import RELEASES
from tests.bench.timing import call, process
from tests.bench.workloads import STOCK_FILES, write_deployment, write_spec

RUNS = 9
COMMAND = Path(sys.executable).with_name("compose-env")
CHECKOUT = Path(__file__).resolve().parents[2]
missed = []


def heading(title, *columns):
    print(f"\n## {title}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def shown(cost):
    memory = f", {cost.megabytes:.0f} MB" if cost.megabytes else ""
    return f"{cost.seconds * 1000:.0f} ms{memory}"


def ratio(value, *, most=float("inf"), least=0):
    if least <= value <= most:
        return f"{value:.2f}" if value < 5 else f"{value:.1f}"
    missed.append(value)
    return f"**{value:.2f}: missed**"


def command(*words, runs=RUNS, **options):
    return process([COMMAND, *words], runs, **options)


def composing(scratch, trees):
    imports = process(
        [sys.executable, "-c", "import click, yaml, ruamel.yaml, jsonschema"], 2 * RUNS
    )
    main_job = command("multinode-k8s", runs=2 * RUNS)
    heading("Composing", "Command", "Cost", "Times the imports")
    row("The imports alone", shown(imports), "1")
    row("`multinode-k8s`", shown(main_job), ratio(main_job.seconds / imports.seconds, most=1.5))
    for label, words in [
        ("`k8s-ha`", ["k8s-ha"]),
        ("`overcloud-ha`", ["overcloud-ha"]),
        (
            "`multinode-k8s --templates`, Train, warm",
            ["multinode-k8s", "--templates", trees["train"]],
        ),
        ("`list`", ["list"]),
        ("`--help`", ["--help"]),
    ]:
        cost = command(*words)
        row(label, shown(cost), ratio(cost.seconds / imports.seconds))

    heading(
        "Large specs",
        "Output",
        "5 roles, 100 hosts",
        "50 roles, 1,000 hosts",
        "Times `multinode-k8s`",
    )
    specs, openshift = (
        [write_spec(scratch / f"{platform}{n}.yaml", 5 * n, 100 * n, platform) for n in (1, 10)]
        for platform in ("Kubernetes", "OpenShift")
    )
    for spec, other in zip(specs, openshift):
        roles = composer.compose(spec).emit("roles-data")
        for name in (spec, other):
            Path(f"{name}.roles").write_text(roles)
    for kind in KINDS:
        small, large = (
            command(spec, "-r", f"{spec}.roles", "--emit", kind, runs=5)
            for spec in (openshift if kind == "openshift-inventory" else specs)
        )
        row(
            f"`{kind}`", shown(small), shown(large), ratio(large.seconds / main_job.seconds, most=5)
        )
    small, large = (
        call(lambda s=s: composer.compose(s, roles_file=f"{s}.roles").emit(), 5) for s in specs
    )
    row("`composer.compose`", shown(small), shown(large), "")


def deploy_flags(scratch, release, tree, scale):
    stock = [word for path in STOCK_FILES for word in ("-e", f"{tree}/{path}")]
    site = write_deployment(scratch / f"{release}{scale}", release, scale)
    return ["--templates", tree, *stock, *site]


def checking(scratch, trees, flags):
    heading("Checking", "Release", "Heat", "Empty cache", "Faster", "Warm cache", "Faster")
    for release, tree in trees.items():
        words = flags(release, 1)
        for_heat = [word.removeprefix(f"{tree}/") for word in words]
        pipeline = [sys.executable, "-m", "tests.heat.harness.benchmark", release, *for_heat]
        heat = process(pipeline, 3, cwd=CHECKOUT)
        cold = command("check", *words, runs=5, empty=scratch / "cache/compose-env/index")
        warm = command("check", *words)
        faster = (
            ratio(heat.seconds / cold.seconds, least=6),
            ratio(heat.seconds / warm.seconds, least=25),
        )
        row(release, shown(heat), shown(cold), faster[0], shown(warm), faster[1])


def each_command(scratch, trees, flags):
    heading(
        "Each command, on Train",
        "Command",
        "Usual",
        "Times `check`",
        "Ten times the size",
        "Growth",
    )

    def script(scale):
        path = scratch / f"deploy{scale}.sh"
        path.write_text(" \\\n  ".join(["openstack overcloud deploy", *flags("train", scale)]))
        return path

    usual = functools.partial(flags, "train")
    check = None
    for label, words in {
        "check": lambda n: ["check", *usual(n)],
        "check --script": lambda n: ["check", "--script", script(n)],
        "explain": lambda n: ["explain", "NtpServer", *usual(n)],
        "import": lambda n: ["import", *usual(n)],
        "diff": lambda n: ["diff", script(n), script(n)],
        "upgrade": lambda n: ["upgrade", "--to", trees["wallaby"], *usual(n)],
        "schema": lambda n: ["schema", "environment", "--templates", trees["train"]],
    }.items():
        small, large = (command(*words(scale), exits=(0, 1)) for scale in (1, 10))
        check = check or small
        growth = ratio(max(large[0] / small[0], large[1] / small[1]), most=10)
        row(f"`{label}`", shown(small), ratio(small[0] / check[0], most=2), shown(large), growth)
    small, large = (call(lambda n=n: composer.check(usual(n)), 5) for n in (1, 10))
    row("`composer.check`", shown(small), "", shown(large), ratio(large[0] / small[0], most=10))


def main():
    trees = {name: official_tree(RELEASES[name]) for name in ("queens", "train", "wallaby", "zed")}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        # A cache of its own, with the downloads of the usual one.
        (scratch / "cache/compose-env").mkdir(parents=True)
        (scratch / "cache/compose-env/trees").symlink_to(Path(trees["zed"]).parent)
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
        flags = functools.cache(lambda name, n: deploy_flags(scratch, name, trees[name], n))
        parts = {
            "compose": lambda: composing(scratch, trees),
            "check": lambda: checking(scratch, trees, flags),
            "commands": lambda: each_command(scratch, trees, flags),
        }
        for name in sys.argv[1:] or parts:
            parts[name]()
    return 1 if missed else 0


sys.exit(main())
