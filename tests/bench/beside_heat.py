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
    checks = [_Check(session, release) for release in session.trees]
    # In turns, so that a slow spell of the machine falls on no side or release alone.
    rounds = [[check.one_round() for check in checks] for _ in range(5)]
    for check, costs in zip(checks, zip(*rounds)):
        heat, cold, warm = map(min, zip(*costs))
        faster = session.held(heat / cold, least=12), session.held(heat / warm, least=40)
        session.row(check.release, heat, cold, faster[0], warm, faster[1], *check.other_ways())


class _Check:
    # Heat alone has stand-ins for ports, which these files do not provide.
    _QUICK = ("check", "--quick", "--files-only")

    def __init__(self, session, release):
        self.release, self._session = release, session
        self._site = workloads.write_environments(session.scratch / release, release, session.seed)
        tree = session.trees[release]
        self._on_tree = ["--templates", tree, *self._flags(f"{tree}/")]

    def one_round(self):
        heat = [sys.executable, "-m", "tests.heat.harness.benchmark", self.release]
        return (
            process([*heat, *self._flags("")], 1, cwd=_CHECKOUT),
            *self._session.cold_and_warm(*self._QUICK, *self._on_tree),
        )

    def other_ways(self):
        words = ["--release", self.release, *self._flags(f"{TEMPLATES}/")]
        return (
            self._session.command(*self._QUICK, *words),
            call(lambda: composer.check(self._on_tree, quick=True, files_only=True)),
        )

    def _flags(self, root):
        return [*(w for path in workloads.STOCK_FILES for w in ("-e", root + path)), *self._site]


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
