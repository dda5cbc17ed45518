"""Validates and creates stacks."""

import contextlib
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.heat.harness import client
from tests.heat.harness.engine import admin_context, engine, offline, over_the_wire
from tests.heat.harness.speed import remember_parsing

_OPTIONS = {"disable_rollback": True, "timeout_mins": 10}


class Refusal(NamedTuple):
    # "client" (heatclient), "validation" (before Heat stores anything) or "creation".
    stage: str
    message: str


class RefusedError(Exception):
    def __init__(self, stage, message):
        super().__init__(f"{stage}: {message}")
        self.refusal = Refusal(stage, message)


def validate(rendered, environment_files=(), *, cached=True):
    """None if Heat would start to create the overcloud, else the Refusal."""
    try:
        _validated(_overcloud(rendered, environment_files, cached=cached))
    except RefusedError as error:
        return error.refusal
    return None


def merged_environment(rendered, environment_files=()):
    """The environment that the validated overcloud gets, stand-ins included."""
    return _validated(_overcloud(rendered, environment_files)).env.user_env_as_dict()


def create_chains(rendered, environment_files, roles):
    """The role_data of each role's service chain, by role."""
    return _create(client.only_chains(_overcloud(rendered, environment_files), roles))


def create_stack(rendered, environment_files=()):
    """The overcloud's outputs, under config-download: no agent is here to answer otherwise."""
    files = [*rendered.release.composing.ansible_environments, *environment_files]
    return _create(_overcloud(rendered, files))


def validate_template(text, *, parameters=None, files=None):
    """None if Heat accepts a stand-alone template. `files` maps the names it nests to text."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in {**(files or {}), "root.yaml": text}.items():
            Path(folder, name).write_text(content, encoding="utf-8")
        try:
            with _stage("client"):
                request = client.load_template(Path(folder, "root.yaml"), parameters or {})
            _validated(request)
        except RefusedError as error:
            return error.refusal
    return None


def create_template(path, parameters):
    """The outputs of a template that needs no cloud, such as one service's."""
    with _stage("client"):
        request = client.load_template(path, parameters)
    return _create(request)


@contextlib.contextmanager
def _stage(name):
    with offline():
        # Outside the try: a harness that cannot start has refused nothing.
        engine()
        try:
            yield
        except Exception as wrapped:
            # oslo.messaging wraps what the engine means to send back.
            error = getattr(wrapped, "exc_info", (None, wrapped))[1]
            raise RefusedError(name, f"{type(error).__name__}: {error}") from error


def _overcloud(rendered, environment_files, *, cached=True):
    with _stage("client"):
        if cached:
            remember_parsing()
        return client.load_overcloud(rendered, environment_files)


def _as_posted(request):
    """The template, environment and files, after heat-api's own checks."""
    from heat.common import environment_format

    environment = over_the_wire(request.environment)
    environment_format.validate(environment)
    environment_format.default_for_missing(environment)
    return over_the_wire(request.template), environment, request.files


def _validated(request):
    # The first step of create_stack. It is stricter than the validate API, which skips values.
    with _stage("validation"):
        return engine()._parse_template_and_validate_stack(
            admin_context(),
            "overcloud",
            *_as_posted(request),
            request.environment_files,
            None,
            dict(_OPTIONS),
        )


def _create(request):
    with _stage("validation"):
        identity = engine().create_stack(
            admin_context(),
            "overcloud",
            *_as_posted(request),
            dict(_OPTIONS),
            environment_files=request.environment_files,
        )
    try:
        with _stage("creation"):
            (stack,) = engine().show_stack(admin_context(), identity)
    finally:
        _empty_database()
    if stack["stack_status"] != "COMPLETE":
        raise RefusedError("creation", stack["stack_status_reason"])
    for output in stack["outputs"]:
        if output.get("output_error"):
            raise RefusedError("creation", f"{output['output_key']}: {output['output_error']}")
    return over_the_wire({each["output_key"]: each["output_value"] for each in stack["outputs"]})


def _empty_database():
    """Frees the stack's name and memory far faster than deleting it would."""
    from heat.db import api, models
    from heat.engine import template_files

    with api.get_engine().begin() as connection:
        connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
        for table in models.BASE.metadata.tables.values():
            connection.execute(table.delete())
    # Heat caches files by their row's id, which the database will now use again.
    template_files._d.clear()
