"""Registry keys that no template and no role asks for."""

import functools
from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.base.spelling import Speller
from composer.checks.rule import Problem, checks
from composer.deployment.deployment import Deployment
from composer.deployment.layer import Setting
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.role_names import RoleNames
from composer.templates.names import NONE, SERVICE_PREFIX, is_type

UNUSED_MAPPING = Rule(
    "unused-mapping",
    "warning",
    """No template and no role asks for this type, so the mapping is ignored and the real type keeps
    its default. A near miss of a real type is an error. A leftover that is mapped to
    OS::Heat::None, or is named after an absent role or network, is a note.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      resource_registry:
    -   OS::TripleO::Site::Bootstrap: firstboot.yaml
    +   OS::TripleO::NodeUserData: firstboot.yaml
      # firstboot.yaml
      heat_template_version: queens
    """,
)


@checks(UNUSED_MAPPING)
def unused_mappings(overcloud: Overcloud) -> Iterator[Problem]:
    deployment = overcloud.deployment
    keys = _Keys(deployment)
    for key, settings in deployment.registry.history.items():
        if "*" in key or key in keys.in_use or any(s.layer.is_base for s in settings):
            continue
        setting = settings[-1]
        if setting.layer.added or (setting.layer.stock and not overcloud.notes):
            continue
        if isinstance(setting.value, str) and not keys.is_in_tree(setting):
            yield from keys.judge(setting)


class _Keys:
    def __init__(self, deployment: Deployment) -> None:
        self._deployment = deployment
        usage = deployment.usage
        mappings = deployment.registry.mappings
        nested = (use.type for each in usage.user_templates.values() for use in each.uses)
        self.in_use = {*usage.types, *nested, *(setting.value for setting in mappings.values())}

    def is_in_tree(self, setting: Setting) -> bool:
        """Whether a stock template nests the type, or another stock environment names it."""
        catalog, key = self._deployment.catalog, setting.key
        if not is_type(key):
            return False
        for path, sections in catalog.environments_mentioning(key):
            registry = sections.get("resource_registry", {})
            if path != setting.layer.location.path and (
                key in registry or key in registry.values()
            ):
                return True
        templates = catalog.templates_mentioning(key)
        return any(use.type == key for _, template in templates for use in template.uses)

    def judge(self, setting: Setting) -> Iterator[Problem]:
        key = setting.key
        message = f"Nothing uses the type {key}, so this mapping has no effect."
        role = self._roles.role_in(key)
        if not (role and self._roles.is_no_slip(role)) and (meant := self._slip(key)):
            yield Problem(setting.position, key, message, f"Write {meant}.", "error")
            return
        off = setting.value == NONE or setting.value.endswith("noop.yaml")
        # The service rules speak of a service that is on and in no role.
        if not self._deployment.usage.whole or (key.startswith(SERVICE_PREFIX) and not off):
            return
        if role:
            message = f"{key} has no effect: the roles data has no role {role}."
            yield Problem(setting.position, key, message, self._roles.advice(role), "note")
            return
        guess = self._speller.guess(key, 0.9)
        fix = f"Did you mean {guess}?" if guess else "Remove it."
        # Files for network isolation map the ports of every network, whether or not it is there.
        usual: Severity = "note" if off or "::Ports::" in key else "warning"
        yield Problem(setting.position, key, message, fix, usual)

    def _slip(self, key: str) -> str | None:
        _, _, last = key.rpartition("::")
        if not key.startswith(SERVICE_PREFIX) and SERVICE_PREFIX + last in self._known:
            return SERVICE_PREFIX + last
        return self._speller.slip(key)

    @functools.cached_property
    def _known(self) -> set[str]:
        history = self._deployment.registry.history
        base = (key for key, settings in history.items() if settings[0].layer.is_base)
        return {*base, *filter(is_type, self._deployment.usage.types)}

    @functools.cached_property
    def _speller(self) -> Speller:
        return Speller(self._known, self._deployment.stack.declarations)

    @functools.cached_property
    def _roles(self) -> RoleNames:
        return RoleNames(self._deployment, self._known, "OS::TripleO::", "OS::TripleO::Tasks::")
