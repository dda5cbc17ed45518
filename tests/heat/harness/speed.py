"""Spares Heat and heatclient work that changes no result. The benchmark never uses this."""

import functools
import gc
import pickle


@functools.cache
def speed_up():
    # Heat makes millions of small objects, and the collector would keep walking the caches.
    gc.set_threshold(100_000)
    _remember_parsing()
    _skip_bookkeeping()


def _skip_bookkeeping():
    """Nobody reads the events, the database cannot go away, and no other thread waits."""
    import sqlalchemy
    from heat.db import api
    from heat.engine import resource, stack
    from oslo_db.sqlalchemy import engines

    resource.Resource._add_event = lambda *_event: None
    stack.Stack._send_notification_and_add_event = lambda _stack: None
    sqlalchemy.event.remove(api.get_engine(), "checkin", engines._thread_yield)
    api.get_engine().pool._pre_ping = False


def _remember_parsing():
    from heat.engine.hot import functions
    from heatclient.common import environment_format, template_format

    for module in (environment_format, template_format):
        module.parse = _copying_cache(module.parse)

    parse_yaql = functions.Yaql._parse
    statements = {}

    def parse_once(function, expression):
        if not isinstance(expression, str):
            return parse_yaql(function, expression)
        if expression not in statements:
            statements[expression] = parse_yaql(function, expression)
        return statements[expression]

    functions.Yaql._parse = parse_once


def _copying_cache(parse):
    """Each caller gets its own copy, as heatclient changes what it has parsed."""
    pickled = functools.cache(lambda text: pickle.dumps(parse(text)))
    return lambda text: pickle.loads(pickled(text))
