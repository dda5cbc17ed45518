"""`check --quick` beside Heat's validation, and `preview` beside its creation."""

import itertools
import sys
from pathlib import Path

import composer
from tests.bench import workloads
from tests.bench.timing import Cost, call, process
from tests.deploy.harness import TEMPLATES, Undercloud

_CHECKOUT = Path(__file__).resolve().parents[2]
_COLUMNS = ("Heat", "Empty cache", "Faster", "Warm cache", "Faster")


def checking(session):
    session.heading("`check --quick`", "Release", *_COLUMNS, "From the catalog", "`composer.check`")
    for release, tree in session.trees.items():
        site = workloads.write_environments(session.scratch / release, release, session.seed)

        def flags(root, site=site):
            return [*(w for path in workloads.STOCK_FILES for w in ("-e", root + path)), *site]

        pipeline = [sys.executable, "-m", "tests.heat.harness.benchmark", release, *flags("")]
        # Heat alone has stand-ins for ports, which these files do not provide.
        quick = ["check", "--quick", "--files-only"]
        on_tree = ["--templates", tree, *flags(f"{tree}/")]
        # In turns, so that a slow spell of the machine does not fall on one side alone.
        rounds = [
            (process(pipeline, 1, cwd=_CHECKOUT), *session.cold_and_warm(*quick, *on_tree))
            for _ in range(5)
        ]
        heat, cold, warm = map(min, zip(*rounds))
        catalog = session.command(*quick, "--release", release, *flags(f"{TEMPLATES}/"))
        called = call(lambda words=on_tree: composer.check(words, quick=True, files_only=True))
        faster = session.held(heat / cold, least=12), session.held(heat / warm, least=40)
        session.row(release, heat, cold, faster[0], warm, faster[1], catalog, called)


def previewing(session):
    session.heading("`preview`", "Release", *_COLUMNS, "MB", "`composer.preview`")
    for release in ("train", "wallaby"):
        if release in session.trees:
            _preview(session, release)


def _preview(session, release):
    folder, tree = session.scratch / f"isolated-{release}", session.trees[release]
    script = workloads.write_site(folder, workloads.isolated_spec(), release, session.seed)
    with Undercloud(release, shortcuts=False) as undercloud:
        outcome = undercloud.run_script(script.parent, until="creation")
    if outcome.refusal:
        raise SystemExit(f"{release}: the real deploy is refused: {outcome.refusal}")
    heat, edits = Cost(outcome.creation_seconds), itertools.count(1)

    def edit():
        workloads.edit(script.parent, next(edits))

    words = ["preview", "--script", script, "--templates", tree]
    cold, warm = session.cold_and_warm(*words, before_warm=edit)
    called = call(lambda: composer.preview(script=script, templates=tree), before=edit)
    faster = session.held(heat / cold, least=20), session.held(heat / warm, least=60)
    memory = session.held(max(cold.megabytes, warm.megabytes), most=250)
    session.row(release, heat, cold, faster[0], warm, faster[1], memory, called)
