"""Calls of the API share the built-in catalogs, and must not affect one another."""

import copy

import pytest

import composer
from tests.unit.deployments import write

SITE = "parameter_defaults: {ServiceNetMap: {NovaApiNetwork: ctlplane}, NtpServr: a}"
ARGUMENTS = ["-e", "site.yaml"]
SHOWN = {"release": "16.2", "show_secrets": True}


def spoil(value):
    """Empties each list and map in it."""
    if isinstance(value, (dict, list, tuple)):
        for item in value.values() if isinstance(value, dict) else value:
            spoil(item)
        if not isinstance(value, tuple):
            value.clear()


@pytest.mark.parametrize(
    "call",
    [
        lambda: composer.check(ARGUMENTS, release="16.2"),
        lambda: composer.explain("ControllerServices", ARGUMENTS, **SHOWN),
        lambda: composer.explain("NtpServer", ARGUMENTS, **SHOWN),
        lambda: composer.diff("site.yaml", "other.yaml", **SHOWN),
        lambda: composer.schema("spec", release="16.2"),
    ],
)
def test_changing_a_result_changes_no_later_one(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "site.yaml", SITE)
    write(tmp_path, "other.yaml", "parameter_defaults: {NtpServer: [a], ControllerServices: []}")
    first = call()
    before = copy.deepcopy(first)
    spoil(first)
    assert call() == before
