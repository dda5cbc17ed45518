"""Hands the engine a request as heat-api would, and reads the answer."""

import contextlib
from typing import NamedTuple

from tests.heat.harness.engine import admin_context, engine, over_the_wire

_OPTIONS = {"disable_rollback": True, "timeout_mins": 60}


class Request(NamedTuple):
    template: dict
    environment: dict
    files: dict
    # Where Heat does the merging: the keys of `files` to merge, weakest first.
    environment_files: list | None = None
    stack_name: str = "overcloud"


class Stack(NamedTuple):
    environment: dict
    outputs: dict
    output_errors: dict


class Refusal(NamedTuple):
    # "client", "validation" (before Heat stores anything) or "creation".
    stage: str
    message: str


class RefusedError(Exception):
    def __init__(self, stage, message):
        super().__init__(f"{stage}: {message}")
        self.refusal = Refusal(stage, message)


@contextlib.contextmanager
def refusing(stage):
    # Outside the try: a harness that cannot start has refused nothing.
    engine()
    try:
        yield
    except Exception as wrapped:
        # oslo.messaging wraps what the engine means to send back.
        error = getattr(wrapped, "exc_info", (None, wrapped))[1]
        raise RefusedError(stage, f"{type(error).__name__}: {error}") from error


def validated_environment(request):
    """The first step of creating a stack. The validate API is laxer: it skips values."""
    with refusing("validation"):
        stack = engine()._parse_template_and_validate_stack(
            admin_context(), *_as_posted(request), request.environment_files, None, dict(_OPTIONS)
        )
    return over_the_wire(stack.env.user_env_as_dict())


def create(request):
    """The stack stays in the database until `empty_database`."""
    with refusing("validation"):
        identity = engine().create_stack(
            admin_context(),
            *_as_posted(request),
            dict(_OPTIONS),
            environment_files=request.environment_files,
        )
    with refusing("creation"):
        (stack,) = engine().show_stack(admin_context(), identity)
    if stack["stack_status"] != "COMPLETE":
        raise RefusedError("creation", stack["stack_status_reason"])
    outputs = {output["output_key"]: output for output in over_the_wire(stack["outputs"])}
    return Stack(
        over_the_wire(engine().get_environment(admin_context(), identity)),
        {name: output["output_value"] for name, output in outputs.items()},
        {name: each["output_error"] for name, each in outputs.items() if each.get("output_error")},
    )


def empty_database():
    """Frees the stack's name and memory far faster than deleting it would."""
    from heat.db import api, models
    from heat.engine import template_files

    with api.get_engine().begin() as connection:
        connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
        for table in models.BASE.metadata.tables.values():
            connection.execute(table.delete())
    # Heat caches files by their row's id, which the database will now use again.
    template_files._d.clear()


def as_text(files):
    return {url: body.decode() if isinstance(body, bytes) else body for url, body in files.items()}


def _as_posted(request):
    """The name, template, environment and files, after heat-api's own checks."""
    from heat.common import environment_format

    environment = over_the_wire(request.environment)
    environment_format.validate(environment)
    environment_format.default_for_missing(environment)
    return request.stack_name, over_the_wire(request.template), environment, as_text(request.files)
