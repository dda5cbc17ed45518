"""The Puppet classes that each role's services include."""

import functools
import re

from composer.base.document import leaves
from composer.templates.names import full_name
from composer.templates.puppet import MODULES, PuppetModules
from composer.templates.puppet.usage import EVERY_NODE, ModuleUsage, service_label
lazy from composer.overcloud.overcloud import Overcloud
lazy from composer.overcloud.roles import Role


class PuppetCatalogs:
    def __init__(self, overcloud: Overcloud) -> None:
        self._overcloud = overcloud
        self.modules = PuppetModules(overcloud.release)
        self._usage: dict[str, ModuleUsage] = {}

    def usage(self, key: str) -> ModuleUsage | None:
        """That of the key's module, if it is recorded."""
        module = self.modules.of(key)
        if module is None or module.name not in MODULES:
            return None
        if module.name not in self._usage:
            self._usage[module.name] = ModuleUsage(module.name, self._overcloud.release)
        return self._usage[module.name]

    def may_include(self, role: Role, owner: str) -> bool:
        usage = self.usage(owner + "::")
        labels = self._labels[role.name]
        if usage is None or None in labels:
            return True
        # A class that the site adds may include others of its module.
        added = (str(each.value) for key, each in role.hiera.items() if key.endswith("classes"))
        is_added = any(owner.partition("::")[0] in names for names in added)
        return is_added or bool(usage.may_include(owner) & {*labels, EVERY_NODE})

    def has_own_manifests(self, role: Role) -> bool:
        """Whether the site adds classes, or services that may run Puppet."""
        return None in self._labels[role.name] or any(key.endswith("classes") for key in role.hiera)

    def services_including(self, role: Role, owner: str) -> set[str]:
        """Those of the role's services that include the class on every deploy."""
        usage = self.usage(owner + "::")
        sure = usage.sure_to_include(owner) if usage else set()
        return {label for label in sure if label in self._labels[role.name]}

    @functools.cached_property
    def _labels(self) -> dict[str, set[str | None]]:
        """None stands for a template of the site's own that may include anything."""
        label = functools.cache(self._label)
        return {role.name: set(map(label, role.running)) for role in self._overcloud.roles}

    def _label(self, service: str) -> str | None:
        deployment = self._overcloud.deployment
        location = deployment.registry.resolve(full_name(service)).location
        if location and location.in_tree:
            return service_label(location.path)
        document = deployment.files.user_templates.get(location) if location else None
        texts = (text for _, text in leaves(document.data if document else {}))
        may_run_puppet = re.compile(r"\b(include|class)\b.*\w|\.yaml$|\.pp$|^OS::TripleO::")
        is_plain = document and not any(may_run_puppet.search(str(text)) for text in texts)
        return "" if is_plain else None
