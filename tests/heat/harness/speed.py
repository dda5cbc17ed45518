"""Remembers what Heat and heatclient parse over and over. No result changes."""

import functools
import gc
import pickle


@functools.cache
def remember_parsing():
    from heat.engine.hot import functions
    from heatclient.common import environment_format, template_format

    # Heat makes millions of small objects, and the collector would keep walking the caches.
    gc.set_threshold(100_000)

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
