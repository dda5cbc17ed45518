"""Every command on a site, as words for the command line and as a call of the Python API."""

import shutil
from collections.abc import Callable
from typing import NamedTuple

import composer
from tests.bench.timing import call


class Command(NamedTuple):
    words: list
    function: Callable
    # 1 where findings or differences are its result. A refusal must not be timed as a run.
    exits: tuple = (0,)
    before: Callable | None = None

    def on_command_line(self, session):
        options = {"exits": self.exits, "before": self.before}
        session.command(*self.words, runs=1, **options)
        return session.command(*self.words, runs=3, **options)

    def in_python(self):
        return call(self.function, 3, before=self.before)


def _flags(options):
    pairs = ((f"--{name}", value) for name, value in options.items())
    return [word for pair in pairs for word in pair if word is not True]


def _reading(name, function, *first, exits=(0,), **fixed):
    def command(site, _session, templates):
        options = {"script": site.script, **templates, **fixed}
        return Command([name, *first, *_flags(options)], lambda: function(*first, **options), exits)

    return command


def _compose(site, _session, templates):
    folder = site.folder / "composed"
    return Command(
        [site.spec, "-o", folder, *_flags(templates)],
        lambda: composer.compose(site.spec, **templates).write(folder),
        before=lambda: shutil.rmtree(folder, ignore_errors=True),
    )


def _diff(site, _session, templates):
    scripts = site.script, site.changed_script
    words = ["diff", *scripts, *_flags(templates)]
    return Command(words, lambda: composer.diff(*scripts, **templates), (1,))


def _convert(site, session, templates):
    folder = site.folder / "converted"
    sides = {"templates": session.train, "to": session.wallaby}
    sides = sides if "templates" in templates else {"release": "16.2", "to": "17.1"}
    options = {"script": site.older_script, "output": folder, **sides}
    return Command(
        ["upgrade", *_flags(options)],
        lambda: composer.upgrade(**options),
        (0, 1),
        lambda: shutil.rmtree(folder, ignore_errors=True),
    )


def _schema(site, _session, templates):
    roles, networks = (site.script.with_name(f"{name}_data.yaml") for name in ("roles", "network"))
    return Command(
        ["schema", "environment", "-r", roles, "-n", networks, *_flags(templates)],
        lambda: composer.schema(
            "environment", roles_file=roles, networks_file=networks, **templates
        ),
    )


COMMANDS = {
    "compose -o": _compose,
    "check --quick": _reading("check", composer.check, exits=(0, 1), quick=True),
    "check": _reading("check", composer.check, exits=(0, 1)),
    "preview": _reading("preview", composer.preview),
    "explain": _reading("explain", composer.explain, "NtpServer"),
    "diff": _diff,
    "import": _reading("import", composer.import_deployment),
    "upgrade -o": _convert,
    "schema": _schema,
}
# With a catalog, `check` is always quick.
NEED_A_TREE = ("check", "preview")
