"""What each command costs on a usual site, on ten times its nodes, and on a very large site."""

import functools

import composer
from tests.bench import workloads
from tests.bench.timing import call

# Roles, leaves and nodes.
_USUAL, _MORE_NODES, _LARGE = (3, 1, 10), (3, 1, 100), (60, 20, 700)


def measure(session):
    release, tree = "wallaby", session.wallaby

    @functools.cache
    def script(size):
        folder = session.scratch / "-".join(map(str, size))
        return workloads.write_site(folder, workloads.routed_spec(size), release, session.seed)

    def on_tree(size):
        return ["--script", script(size), "--templates", tree]

    def compare(label, cost_of):
        usual, more, large = map(cost_of, (_USUAL, _MORE_NODES, _LARGE))
        by_nodes = session.held(more.growth_from(usual), most=10)
        session.row(label, usual, more, by_nodes, large, session.held(large / usual, most=15))

    sizes = ("3 roles, 10 nodes", "100 nodes", "Growth", "60 roles, 20 leaves, 700 nodes", "Growth")
    session.heading("Growth, on Wallaby with a warm cache", "Command", *sizes)
    for label, words in {
        "`check`, from the catalog": lambda n: [
            "check",
            "--script",
            script(n),
            "--release",
            release,
        ],
        "`check --quick`": lambda n: ["check", "--quick", *on_tree(n)],
        "`check`": lambda n: ["check", *on_tree(n)],
        "`preview`": lambda n: ["preview", *on_tree(n)],
        "`explain`": lambda n: ["explain", "NtpServer", *on_tree(n)],
        "`import`": lambda n: ["import", *on_tree(n)],
        "`diff`": lambda n: ["diff", script(n), _edited(script(n)), "--templates", tree],
        "`upgrade`": lambda n: ["upgrade", "--to", "zed", *on_tree(n)],
    }.items():
        exits = (0, 1) if label in ("`diff`", "`upgrade`") else (0,)
        compare(label, lambda n, w=words, e=exits: _warm(session, w(n), e))
    compare(
        "`composer.check(quick=True)`",
        lambda n: call(lambda: composer.check(script=script(n), templates=tree, quick=True), 3),
    )


def _warm(session, words, exits):
    first = session.command(*words, runs=1, exits=exits)
    # The cache is a small part of so long a run.
    return first if first.seconds > 10 else session.command(*words, runs=3, exits=exits)


def _edited(script):
    """The same deploy with one value changed."""
    script.with_name("change.yaml").write_text("parameter_defaults: {NovaReservedHostMemory: 8192}")
    other = script.with_name("changed.sh")
    other.write_text(script.read_text().replace("edited.yaml", "change.yaml"))
    return other
