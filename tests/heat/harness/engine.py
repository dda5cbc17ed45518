"""Starts heat-engine on an in-memory database, with every call and thread run in line."""

import contextlib
import functools
import json
import logging
import socket
import warnings
from unittest import mock

from tests import undercloud

_KEYSTONE = "heat.engine.clients.os.keystone"
_SETTINGS = {
    None: {
        "transport_url": "fake:/",
        "auth_encryption_key": "k" * 32,
        "convergence_engine": False,
        "deferred_auth_method": "password",
        "keystone_backend": f"{_KEYSTONE}.fake_keystoneclient.FakeKeystoneClient",
        "default_deployment_signal_transport": "HEAT_SIGNAL",
        "heat_metadata_server_url": "http://heat.invalid/",
        "plugin_dirs": [],
        "environment_dir": "/nonexistent",
        "template_dir": "/nonexistent",
        "max_stacks_per_tenant": -1,
        # An undercloud raises these limits too.
        "max_nested_stack_depth": 10,
        "max_resources_per_stack": -1,
        "max_template_size": 5_000_000,
    },
    "database": {"connection": "sqlite://"},
    "yaql": {"limit_iterators": 9000, "memory_quota": 900_000},
}
_CLOUD_CONSTRAINTS = ("cinder.", "glance.", "neutron.", "nova.", "octavia.")


class NetworkUse(BaseException):
    """Not an Exception, which Heat would catch and report as a refusal."""


@contextlib.contextmanager
def offline():
    """Makes any use of the network an error, and hides Heat's deprecation warnings."""
    refuse = mock.Mock(side_effect=NetworkUse)
    with (
        mock.patch.multiple(socket.socket, connect=refuse, connect_ex=refuse, sendto=refuse),
        mock.patch.object(socket, "getaddrinfo", refuse),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("ignore")
        yield


@functools.cache
def engine():
    from oslo_service import backend

    # This must precede the import of Heat, which would otherwise choose eventlet.
    backend.init_backend(backend.BackendType.THREADING)

    with undercloud.its_yaql():
        import yaql
        from heat.common import messaging
        from heat.engine import service
        from heat.engine.hot import functions

        if functions.yaql is not yaql:
            raise RuntimeError("Heat was imported before engine(), and so has the wrong yaql")
        _configure()
        # The parser takes the limits, and looks up its own modules by name, as it is built.
        functions.Yaql.get_yaql_parser()

    messaging.setup()
    create_tables()
    started = service.EngineService("harness", "engine")
    started.engine_id = "harness"
    started.thread_group_mgr = service.ThreadGroupManager()
    _run_in_line(started)
    return started


def create_tables():
    """A fork must do this again: oslo.db gives it a new connection, and so a new database."""
    from heat.db import api, models

    models.BASE.metadata.create_all(api.get_engine())


def admin_context():
    from heat.common import context

    domain = {"id": "default", "name": "Default"}
    admin = {"id": "admin", "name": "admin", "domain": domain}
    endpoints = [
        {"id": kind, "interface": kind, "region": "one", "url": "http://heat.invalid/v1/admin"}
        for kind in ("admin", "internal", "public")
    ]
    token = {
        "catalog": [
            {"id": "heat", "name": "heat", "type": "orchestration", "endpoints": endpoints}
        ],
        "expires_at": "2999-12-31T00:00:00Z",
        "methods": ["password"],
        "project": admin,
        "roles": [admin],
        "user": admin,
    }
    return context.RequestContext(
        auth_token="none",
        auth_token_info={"token": token},
        auth_url="http://keystone.invalid/v3",
        is_admin=False,
        password="none",
        project_id="admin",
        project_name="admin",
        roles=["admin", "member", "reader"],
        user_id="admin",
        username="admin",
    )


def over_the_wire(value):
    return json.loads(json.dumps(value))


def _configure():
    from oslo_config import cfg
    from oslo_db import options
    from oslo_messaging import transport

    options.set_defaults(cfg.CONF)
    cfg.CONF.register_opts(transport._transport_opts)
    cfg.CONF.import_opt("keystone_backend", f"{_KEYSTONE}.heat_keystoneclient")
    cfg.CONF([], project="heat", default_config_files=[], default_config_dirs=[])
    for group, settings in _SETTINGS.items():
        for name, value in settings.items():
            cfg.CONF.set_override(name, value, group)
    # Whatever matters comes back as a refusal.
    for library in ("heat", "oslo_policy", "stevedore"):
        logging.getLogger(library).setLevel(logging.CRITICAL + 1)


def _run_in_line(started):
    """A nested stack is then complete when the call that creates it returns: nothing polls."""
    from heat.engine import scheduler, service
    from heat.rpc.client import EngineClient
    from oslo_messaging import ExpectedException
    from oslo_serialization import jsonutils

    def call(_client, _context, message, version=None, timeout=None):
        method, arguments = message
        try:
            answer = getattr(started, method)(
                admin_context(), **jsonutils.loads(jsonutils.dumps(arguments))
            )
        except ExpectedException as error:
            raise error.exc_info[1] from None
        return jsonutils.loads(jsonutils.dumps(answer))

    def add_thread(_group, function, *arguments, **keywords):
        thread = service.ThreadWithCallback(function, arguments, keywords)
        thread.run()
        return thread

    EngineClient.call = EngineClient.cast = call
    service.ThreadGroup.add_thread = add_thread
    scheduler.ENABLE_SLEEP = False


@functools.cache
def assume_cloud():
    """Every service is there, and so is each image, flavor, key and network that is named."""
    engine()
    from heat.engine import function, resource, resources, translation
    from heat.engine.clients.os.nova import NovaClientPlugin

    class Exists:
        def validate(self, _value, _context):
            return True

    environment = resources.global_env()
    for name in list(environment.constraints):
        if name.startswith(_CLOUD_CONSTRAINTS):
            environment.register_constraint(name, Exists)
    resource.Resource.is_service_available = classmethod(lambda _cls, _context: (True, None))
    translation.resolve_and_find = lambda name, *_lookup: function.resolve(name)
    server = environment.get_class("OS::Nova::Server")
    server._validate_image_flavor = lambda _server, _image, _flavor: None
    NovaClientPlugin.get_max_microversion = lambda _plugin: "2.79"
    NovaClientPlugin.absolute_limits = lambda _plugin: {"maxServerMeta": 128}
