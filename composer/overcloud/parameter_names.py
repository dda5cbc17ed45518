"""What a parameter's name means in one deployment."""

import functools
import re
from collections.abc import Iterator, Mapping
from typing import Any

from composer.base.document import leaves
from composer.base.record import Record
from composer.base.spelling import Speller, words_of
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location
from composer.deployment.layer import DEFAULTS, PARAMETERS, Layer, Setting
from composer.deployment.supplied import READ_BY_CLIENT, is_generated, is_image
from composer.overcloud.role_names import RoleNames

# Past this many searches of the tree for a name, indexing all of it is cheaper.
_MOST_SEARCHES = 12


class UnusedName(Record):
    """A name that no template in use declares. At most one field is set."""

    # A template that is not in use declares it.
    declared_in: Location | None = None
    absent_role: str | None = None
    slip_for: str | None = None
    guess: str | None = None


class ParameterNames:
    def __init__(self, deployment: Deployment) -> None:
        self._deployment = deployment
        self.active = deployment.stack.declarations
        self._unused: dict[tuple[str, bool], UnusedName | None] = {}
        self._searches = 0

    @functools.cached_property
    def layers(self) -> list[Layer]:
        """Those that somebody wrote or chose, without what the client adds to every deploy."""
        return [layer for layer in self._deployment.layers if layer.is_chosen]

    def settings(self) -> Iterator[Setting]:
        for layer in self.layers:
            yield from layer.settings(DEFAULTS)
            yield from layer.settings(PARAMETERS)

    @functools.cached_property
    def roles(self) -> RoleNames:
        return RoleNames(self._deployment, self.active, "", "Overcloud")

    @functools.cached_property
    def read_by_own_templates(self) -> frozenset[str]:
        """Names that a template of the user's may take from RoleParameters, declared or not."""
        files, words = self._deployment.files, set[str]()
        for location in self._deployment.stack.templates:
            document = files.user_templates.get(location)
            texts = [
                (p, v) for p, v in leaves(document.data if document else {}) if isinstance(v, str)
            ]
            if any("get_param" in path[-2:] and text == "RoleParameters" for path, text in texts):
                words.update(word for _, text in texts for word in re.findall(r"\w+", text))
        return frozenset(words)

    def is_hidden(self, name: str) -> bool:
        """The value of an undeclared key may be anything, so it counts as a secret."""
        return name not in self.active or any(p.hidden for _, p in self.active[name])

    def unused(self, name: str, value: Any = None) -> UnusedName | None:
        """None if a template in use, or the deploy itself, reads the parameter."""
        if name in self.active or name in READ_BY_CLIENT:
            return None
        key = (name, name.endswith("Count") and value in (0, "0"))
        if key not in self._unused:
            self._unused[key] = self._judge(*key)
        return self._unused[key]

    def declarer(self, name: str) -> Location | None:
        """A template that declares the parameter, in use or not."""
        if name in self.active:
            return self.active[name][0][0]
        if name in self._in_user_templates:
            return self._in_user_templates[name]
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            return self._in_tree.get(name)
        path = self._deployment.catalog.declarer(name)
        return Location(path, True) if path else None

    def _judge(self, name: str, counts_none: bool) -> UnusedName | None:
        if is_image(name):
            renamed = name.replace("Docker", "Container", 1)
            return (
                UnusedName(guess=renamed) if renamed in self.active else self._misspelt_image(name)
            )
        if is_generated(name):
            return None
        if location := self.declarer(name):
            return UnusedName(declared_in=location)
        # Provisioning writes these even where there is no network whose templates declare them.
        if name in ("NodePortMap", "VipPortMap") and self._deployment.release.client.ephemeral_heat:
            return None
        role = self.roles.role_in(name)
        if role and self.roles.is_no_slip(role):
            return UnusedName(absent_role=role)
        if meant := self._speller.slip(name):
            return UnusedName(slip_for=meant)
        if role and (meant := self._with_other_first_word(name)):
            return UnusedName(guess=meant)
        if role and (counts_none or self._is_like_a_role(role)):
            return UnusedName(absent_role=role)
        return UnusedName(guess=self._speller.guess(name))

    def _misspelt_image(self, name: str) -> UnusedName | None:
        meant = self._image_speller.slip(name)
        return UnusedName(slip_for=meant) if meant and not self.declarer(name) else None

    def _with_other_first_word(self, name: str) -> str | None:
        """PodmanPuppetProcessCount is DockerPuppetProcessCount, and counts no role's nodes."""
        rest = words_of(name)[1:]
        alike = (each for each in self._in_tree if words_of(each)[1:] == rest)
        found = next(alike, None) if len(rest) > 2 else None
        # GpuExtraConfig and its like are named after a role, however long their ending is.
        return found if found not in self.roles.names_for(self.roles.stock) else None

    def _is_like_a_role(self, role: str) -> bool:
        """SwiftStorageCount and GpuCount count nodes, but NovaRetryCount does not."""
        words = words_of(role)
        if not words or any(map(role.startswith, self.roles.deployed)):
            return True
        endings = {word for name in self.roles.stock for word in words_of(name)[-1:]}
        return words[-1] in endings or words[0] not in self._first_words

    @functools.cached_property
    def _first_words(self) -> set[str]:
        return {word for name in self._in_tree for word in words_of(name)[:1]}

    @functools.cached_property
    def _in_user_templates(self) -> Mapping[str, Location]:
        templates = self._deployment.usage.user_templates.items()
        return {name: at for at, template in templates for name in template.parameters}

    @functools.cached_property
    def _in_tree(self) -> Mapping[str, Location]:
        found: dict[str, Location] = {}
        for path, template in self._deployment.catalog.templates_mentioning(""):
            location = Location(path, True)
            for name in template.parameters:
                found.setdefault(name, location)
        # From here on a search would only cost time.
        self._searches = _MOST_SEARCHES
        return found

    @functools.cached_property
    def _speller(self) -> Speller:
        known = {*self.active, *self._in_user_templates, *self._in_tree, *READ_BY_CLIENT}
        if not self._deployment.roles_data.readable:
            known |= self.roles.names_for(self.roles.stock)
        return Speller(known)

    @functools.cached_property
    def _image_speller(self) -> Speller:
        return Speller(filter(is_image, self.active))
