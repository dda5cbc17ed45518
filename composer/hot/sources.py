"""The templates and files that an evaluation reads."""

import functools
import json
import os
from typing import Any

from composer.base.document import Document
from composer.base.errors import InputError
from composer.base.files import is_utf16
from composer.base.unknown import unknown
from composer.deployment.deployment import Deployment
from composer.deployment.files import Location, is_url
from composer.hot.failure import MisuseError
from composer.hot.template import HotTemplate, prepared
from composer.templates.cache import Cache, digest
from composer.templates.template import is_template
lazy from composer.hot.fast_yaml import FastReader, UnusualYamlError

_PREPARING_MODULES = ("fast_yaml", "shape", "sources", "syntax", "template", "versions")


def as_sent(value: Any) -> Any:
    """The client sends JSON, whose keys are all text."""
    return json.loads(json.dumps(value)) if isinstance(value, (dict, list)) else value


class Sources:
    def __init__(self, deployment: Deployment, *, stock: bool) -> None:
        """Without `stock`, the tree's own templates and files stay unread."""
        self._deployment = deployment
        self._files = deployment.files
        self._catalog = deployment.catalog
        self._newest = deployment.release.heat.template_version
        self.stock = stock and self._catalog.has_text
        self._templates: dict[Location, HotTemplate | None] = {}
        self._texts: dict[Location, str] = {}
        self._documents: dict[Location, Document] = {}
        self._caches: dict[bool, Cache] = {}

    def template(self, location: Location) -> HotTemplate | None:
        """None if the file is missing, unreadable or no template."""
        if location not in self._templates:
            stored = self._stock(location) if location.in_tree else self._own(location)
            self._templates[location] = stored and HotTemplate(
                location, stored, is_own=not location.in_tree
            )
        return self._templates[location]

    @property
    def templates(self) -> list[HotTemplate]:
        return [template for template in self._templates.values() if template]

    def document(self, location: Location) -> Document:
        """Of a template that has been read. It is parsed again, this time with its places."""
        if not location.in_tree:
            return self._files.user_templates[location]
        if location not in self._documents:
            self._documents[location] = self._catalog.document(location.path)
        return self._documents[location]

    def file(self, path: str, beside: Location) -> str:
        location = self._files.locate(path, beside)
        is_elsewhere = is_url(path) or self._files.is_declared_absent(location)
        if is_elsewhere or (location.in_tree and not self.stock):
            return unknown(f"text of {os.path.basename(path)}")
        if location not in self._texts:
            try:
                content = self._files.content(location)
            except InputError:
                message = f"get_file cannot read {path}."
                raise MisuseError(message, "Correct the path.", "interface") from None
            self._texts[location] = content.decode(errors="replace")
        return self._texts[location]

    def save(self) -> None:
        for cache in self._caches.values():
            cache.save()

    def _own(self, location: Location) -> Any:
        if self._files.template(location) is None:
            return None
        return self._prepare(location, self._files.content(location))

    def _stock(self, location: Location) -> Any:
        path = location.path
        try:
            content = self._catalog.content(path)
            cache = self._cache(rendered=not self._catalog.tree.has(path))
            return cache.get(digest(content), lambda: self._prepare(location, content))
        except InputError:
            # This keeps the fault for the report.
            self._files.template(location)
            return None

    def _prepare(self, location: Location, content: bytes) -> Any:
        # As the client does. A block of text at the very end thus loses its last line break.
        if is_utf16(content):
            content = content.decode("utf-16", "replace").encode()
        content = content.rstrip()
        try:
            data = self._reader.read(content)
        except UnusualYamlError:
            data = as_sent(Document(self._files.absolute(location), content).data)
        return prepared(data, self._newest) if is_template(data) else None

    @functools.cached_property
    def _reader(self) -> Any:
        return FastReader()

    def _cache(self, *, rendered: bool) -> Cache:
        """Rendered templates are kept apart, so that no cache grows with each change of roles."""
        if rendered not in self._caches:
            folder, deployment = os.path.dirname(__file__), self._deployment
            code = [os.stat(f"{folder}/{name}.py").st_mtime_ns for name in _PREPARING_MODULES]
            data = (deployment.roles_data.entries, deployment.network_data.entries)
            subject = ("hot", code, self._newest, self._catalog.tree.root, rendered and data)
            self._caches[rendered] = Cache(repr(subject))
        return self._caches[rendered]
