"""Which parameters a deploy may read, and what they hold where nothing sets them."""

import functools
from typing import Any

from composer.analysis.reading import uses_remote_template
from composer.base.document import leaves
from composer.base.nested import same
from composer.deployment.deployment import Deployment
from composer.deployment.supplied import READ_BY_CLIENT
from composer.overcloud.overcloud import Overcloud
from composer.templates.releases import INSTALLED_TREE


def default_of(overcloud: Overcloud, name: str) -> Any:
    """None if there is no default, or the templates in use disagree on it."""
    parameters = overcloud.parameters
    defaults = [parameters.typed(name, each.default) for each in parameters.declarations(name)]
    return defaults[0] if defaults and all(same(each, defaults[0]) for each in defaults) else None


class Readers:
    """What may read a setting. Only where nothing can is the setting dead."""

    def __init__(self, overcloud: Overcloud) -> None:
        self._overcloud = overcloud
        self._deployment = overcloud.deployment

    def may_read(self, name: str) -> bool:
        if self._has_unread_template or is_read(self._deployment, name):
            return True
        templates = self._deployment.usage.user_templates.values()
        if self.makes_any_type and any(name in each.parameters for each in templates):
            return True
        unused = self._overcloud.parameter_names.unused(name) if self._stands_in else None
        return unused is not None and not (
            unused.declared_in or unused.absent_role or unused.slip_for
        )

    def without_dead_entries(self, name: str, value: Any) -> Any:
        """`value`, less the entries of a `<Role>Parameters` that nothing can look up."""
        if not isinstance(value, dict) or name not in self._overcloud.role_parameter_maps:
            return value
        alive = {key: item for key, item in value.items() if self._may_look_up(str(key))}
        return value if len(alive) == len(value) else alive

    def _may_look_up(self, name: str) -> bool:
        """A template need not declare what it looks up. Stock ones look up only declared names."""
        if self.may_read(name) or self._overcloud.parameter_names.declarer(name):
            return True
        deployment, word = self._deployment, name.encode(errors="replace")
        own = deployment.usage.user_templates
        if any(_takes_whole_map(deployment.files.user_templates[at].data) for at in own):
            return True
        stock = deployment.stack.templates if deployment.catalog.has_text else ()
        return any(word in deployment.files.content(at) for at in (*own, *stock))

    @functools.cached_property
    def makes_any_type(self) -> bool:
        """Whether a template of the user's may take its resources' types from a list."""
        templates = self._deployment.stack.templates
        uses = (use for at, each in templates.items() if not at.in_tree for use in each.uses)
        return self._has_unread_template or any(x.type == "OS::Heat::ResourceChain" for x in uses)

    @functools.cached_property
    def _has_unread_template(self) -> bool:
        return uses_remote_template(self._deployment)

    @functools.cached_property
    def _stands_in(self) -> bool:
        """Whether a catalog stands for a vendor's or the site's tree, which may declare more."""
        deployment = self._deployment
        named = deployment.command.templates
        is_own = named is not None and named.path != INSTALLED_TREE
        return not deployment.catalog.has_text and (is_own or bool(deployment.release.red_hat))


def _takes_whole_map(template: Any) -> bool:
    """Whether it does more with RoleParameters than to look names up and to pass the map on."""
    return any(
        path[-1] == "get_param" and path[-2] not in ("RoleParameters", "values")
        for path, value in leaves(template)
        if value == "RoleParameters" and len(path) > 1
    )


def is_read(deployment: Deployment, name: object) -> bool:
    return name in deployment.stack.declarations or name in READ_BY_CLIENT
