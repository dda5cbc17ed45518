"""Heat's limits on a template's size, which the rest of the harness raises."""

import json

from tests.heat.harness.engine import admin_context, engine, offline

_OPTIONS = ("max_template_size", "max_resources_per_stack", "max_json_body_size")


def past_limit(text, settings):
    """Heat's complaint, or None. A limit that `settings` lacks has Heat's own default."""
    engine()
    from heat.api.openstack.v1.stacks import InstantiationData
    from heat.common import exception, template_format, wsgi
    from heat.engine import template
    from oslo_config import cfg

    body = json.dumps({"template": template_format.simple_parse(text)})
    before = {name: cfg.CONF[name] for name in _OPTIONS}
    try:
        for name in _OPTIONS:
            cfg.CONF.clear_override(name)
        for name, value in settings.items():
            cfg.CONF.set_override(name, value)
        with offline():
            posted = InstantiationData(wsgi.JSONRequestDeserializer().from_json(body)).template()
            engine()._validate_template(admin_context(), template.Template(posted))
    except exception.RequestLimitExceeded as error:
        return str(error)
    finally:
        for name, value in before.items():
            cfg.CONF.set_override(name, value)
    return None
