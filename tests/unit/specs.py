"""Composes specs that are given as text."""

import os

import pytest
import yaml

import composer
from tests.unit.deployments import write

SERVICES = "OS::TripleO::Services::"
TREE = "/usr/share/openstack-tripleo-heat-templates"


def composed(folder, text, **options):
    return composer.compose(write(folder, "spec.yaml", text), **options)


def environment(folder, text, **options):
    return yaml.safe_load(composed(folder, text, **options).emit())


def refusals(folder, text, **options):
    with pytest.raises(composer.InputError) as refused:
        composed(folder, text, **options).emit()
    return told(refused.value.findings)


def told(findings):
    return [f"{os.path.basename(str(f.position))} {f.rule}: {f.message} {f.fix}" for f in findings]


def services(env, role):
    return [name.removeprefix(SERVICES) for name in env["parameter_defaults"][f"{role}Services"]]


def turned_off(env):
    mappings = env["resource_registry"].items()
    return {key.removeprefix(SERVICES) for key, value in mappings if value == "OS::Heat::None"}


def folder_of(folder, text, **options):
    """The text of each file that -o would write."""
    files = composed(folder, text, **options).files()
    return {name: file.content.decode() for name, file in files.items()}
