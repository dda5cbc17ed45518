"""Every file that a deployment is made of."""

import os
from collections.abc import Iterator

from composer.base.document import leaves
from composer.deployment.files import is_url
from composer.deployment.layer import DEFAULTS, PARAMETERS
from composer.deployment.place import GeneratedSource, Placed
lazy from composer.deployment.deployment import Deployment


def named_files(deployment: Deployment) -> Iterator[str]:
    command, files, registry = deployment.command, deployment.files, deployment.registry
    templates = deployment.usage.user_templates
    yield from (*command.named_files, *deployment.user_files, *files.opened)
    yield from (each.path for each in [command.undercloud_conf] if each)
    if isinstance(roles := deployment.roles_data.source, GeneratedSource):
        causes = (entry.place.inside("name") for entry in Placed.whole(roles).items())
        yield from (place.position.file for place in causes)
    settings = (setting for history in registry.history.values() for setting in history)
    targets = [registry.target(s) for s in settings if not s.layer.stock and not is_url(s.value)]
    targets += (each.target for template in templates for each in files.references(template))
    yield from (target.path for target in targets if target and not target.in_tree)
    for layer in deployment.named_layers:
        for section in (DEFAULTS, PARAMETERS):
            # NIC layouts, Ceph specs, certificates and the like are named by a parameter.
            for _, value in leaves(layer.section(section)):
                if is_path(value):
                    yield command.path_map.local(value.removeprefix("file://"))
    yield from (beside_baremetal_file(deployment, x) for x in named_by_baremetal_file(deployment))


def named_by_baremetal_file(deployment: Deployment) -> Iterator[str]:
    """Its NIC layouts and playbooks, as it writes them."""
    baremetal = deployment.provisioning.baremetal
    for path, value in leaves(baremetal.data) if baremetal else ():
        if path[-1:] in (("template",), ("playbook",)) and isinstance(value, str) and value:
            yield value


def beside_baremetal_file(deployment: Deployment, path: str) -> str:
    """Where a path in the baremetal file leads on this machine."""
    baremetal = deployment.provisioning.baremetal
    if os.path.isabs(path) or baremetal is None:
        return deployment.command.path_map.local(path)
    return os.path.normpath(os.path.join(os.path.dirname(baremetal.locate(()).file), path))


def is_path(value: object) -> bool:
    """Whether a parameter's value may name a file on the undercloud."""
    return isinstance(value, str) and value.startswith(("/", "file://")) and value.isprintable()
