"""Reads a deployment with heatclient into the request that heat-api hands to the engine."""

import json
import re

from heatclient.common import template_utils

from tests.heat.harness import undercloud
from tests.heat.harness.requests import Request, as_text

_GENERATED_URL = "file:///generated-parameters.yaml"


def load_overcloud(rendered, environment_files):
    paths = [
        rendered.file("overcloud-resource-registry-puppet.yaml"),
        *undercloud.environments(rendered),
        *map(rendered.file, environment_files),
    ]
    for_heat = [] if rendered.release.client.merged_by == "heat" else None
    files, environment = template_utils.process_multiple_environments_and_files(
        paths, env_list_tracker=for_heat
    )
    nested, template = template_utils.get_template_contents(rendered.file("overcloud.yaml"))
    files = as_text({**nested, **files})
    generated = undercloud.generated_parameters(rendered, files)
    if for_heat:
        files[_GENERATED_URL] = json.dumps({"parameter_defaults": generated})
        for_heat.insert(1, _GENERATED_URL)
        return Request(template, {}, files, for_heat)
    environment["parameter_defaults"] = {**generated, **environment["parameter_defaults"]}
    return Request(template, environment, files)


def load_template(path, parameters):
    files, template = template_utils.get_template_contents(str(path))
    return Request(template, {"parameters": parameters}, files)


def only_chains(request, roles):
    """Cuts the overcloud down to the roles' service chains, each with an output of its name."""
    resources = request.template["resources"]
    kept = {}
    wanted = [f"{role}ServiceChain" for role in roles]
    while wanted:
        name = wanted.pop()
        if name not in kept:
            kept[name] = resources[name]
            wanted += _dependencies(resources[name])
    outputs = {
        role: {"value": {"get_attr": [f"{role}ServiceChain", "role_data"]}} for role in roles
    }
    return request._replace(template={**request.template, "resources": kept, "outputs": outputs})


def _dependencies(resource):
    declared = resource.get("depends_on", [])
    referenced = re.findall(r'"get_(?:attr|resource)": \[?"([^"]+)"', json.dumps(resource))
    return referenced + ([declared] if isinstance(declared, str) else declared)
