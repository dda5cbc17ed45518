"""Validates and creates stacks."""

import contextlib
import tempfile
from pathlib import Path

from tests.heat.harness import client, requests
from tests.heat.harness.engine import assume_cloud, offline
from tests.heat.harness.requests import RefusedError
from tests.heat.harness.speed import speed_up


def validate(rendered, environment_files=(), *, cached=True):
    """None if Heat would start to create the overcloud, else the Refusal."""
    try:
        _validated(_overcloud(rendered, environment_files, cached=cached))
    except RefusedError as error:
        return error.refusal
    return None


def merged_environment(rendered, environment_files=()):
    """The environment that the validated overcloud gets, stand-ins included."""
    return _validated(_overcloud(rendered, environment_files))


def create_chains(rendered, environment_files, roles):
    """The role_data of each role's service chain, by role."""
    return _create(client.only_chains(_overcloud(rendered, environment_files), roles))


def create_stack(rendered, environment_files=(), *, cached=True):
    """The overcloud's outputs, under config-download: no agent is here to answer otherwise."""
    files = [*rendered.release.composing.ansible_environments, *environment_files]
    return _create(_overcloud(rendered, files, cached=cached))


def validate_template(text, *, parameters=None, files=None):
    """None if Heat accepts a stand-alone template. `files` maps the names it nests to text."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in {**(files or {}), "root.yaml": text}.items():
            Path(folder, name).write_text(content, encoding="utf-8")
        try:
            with _reading():
                request = client.load_template(Path(folder, "root.yaml"), parameters or {})
            _validated(request)
        except RefusedError as error:
            return error.refusal
    return None


def create_template(path, parameters):
    """The outputs of a template that needs no cloud, such as one service's."""
    with _reading():
        request = client.load_template(path, parameters)
    return _create(request)


@contextlib.contextmanager
def _reading():
    with offline():
        assume_cloud()
        with requests.refusing("client"):
            yield


def _overcloud(rendered, environment_files, *, cached=True):
    with _reading():
        if cached:
            speed_up()
        return client.load_overcloud(rendered, environment_files)


def _validated(request):
    with offline():
        return requests.validated_environment(request)


def _create(request):
    try:
        with offline():
            stack = requests.create(request)
    finally:
        requests.empty_database()
    for name, error in stack.output_errors.items():
        raise RefusedError("creation", f"{name}: {error}")
    return stack.outputs
