"""The table of flags against the real client's argument parsers."""

import ast

import pytest

from composer.command.clients import CHOICES, COMMANDS, SHORT_FLAGS
from tools.upstream import source_of

PARSERS = {
    "overcloud deploy": ("overcloud_deploy", "DeployOvercloud"),
    "overcloud update prepare": ("overcloud_update", "UpdatePrepare"),
    "overcloud update converge": ("overcloud_update", "UpdateConverge"),
    "overcloud upgrade prepare": ("overcloud_upgrade", "UpgradePrepare"),
    "overcloud upgrade converge": ("overcloud_upgrade", "UpgradeConverge"),
    "tripleo deploy": ("tripleo_deploy", "Deploy"),
}


def declared_flags(package, name):
    """Those of a class, of its bases and of the helper that it hands its parser to."""
    modules = ["utils", *{f"v1/{module}" for module, _ in PARSERS.values()}]
    trees = [ast.parse((package / f"{module}.py").read_text()) for module in modules]
    defined = {getattr(node, "name", ""): node for tree in trees for node in tree.body}
    flags, names = {}, [name]
    for each in filter(defined.__contains__, names):
        node = defined[each]
        names += map(ast.unparse, getattr(node, "bases", []))
        for call in (x for x in ast.walk(node) if isinstance(x, ast.Call)):
            called = getattr(call.func, "attr", "")
            names += [called] if called == "add_deployment_plan_arguments" else []
            flags.update(described(call) if called == "add_argument" else {})
    return flags


def described(call):
    options = {keyword.arg: ast.unparse(keyword.value) for keyword in call.keywords}
    names = [argument.value for argument in call.args]
    assert all(SHORT_FLAGS[name] in names for name in names if not name.startswith("--"))
    assert CHOICES.get(max(names, key=len), ()) == tuple(
        ast.literal_eval(options.get("choices", "()"))
    )
    takes = "?" if "nargs" in options else "#" if options.get("type") == "int" else "="
    takes = "" if "store_" in options.get("action", "") else takes
    return {name: takes for name in names if name.startswith("--")}


@pytest.mark.parametrize("release", ["train", "wallaby", "zed"])
def test_the_flags_are_the_clients(release):
    package = source_of("python-tripleoclient", release) / "tripleoclient"
    for action, (_, name) in PARSERS.items():
        assert COMMANDS.row(release, None).flags_of(action) == declared_flags(package, name), action
