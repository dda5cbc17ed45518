"""A routed site of a given size, drawn by a seed and written when it is first asked for."""

import functools
import random
import string
from typing import NamedTuple

from tests.bench.workloads import write_site
from tests.sites.large import spec_text


class Size(NamedTuple):
    roles: int = 3
    leaves: int = 1
    hosts: int = 10
    networks: int = 4
    # Environments beyond the usual ten, and misspelt parameters.
    files: int = 0
    findings: int = 0


class SizedSite:
    def __init__(self, folder, size, seed):
        self.folder, self._size, self._seed = folder, size, seed

    @functools.cached_property
    def script(self):
        return self._written("17.1")

    @functools.cached_property
    def older_script(self):
        return self._written("16.2")

    @functools.cached_property
    def spec(self):
        return self.script.parent.with_name("spec.yaml")

    @functools.cached_property
    def changed_script(self):
        """The same deploy with one value changed."""
        change = self.script.with_name("change.yaml")
        change.write_text("parameter_defaults: {NovaReservedHostMemory: 8192}")
        other = self.script.with_name("changed.sh")
        other.write_text(self.script.read_text().replace("edited.yaml", change.name))
        return other

    def _written(self, release):
        size, draw = self._size, random.Random(self._seed)
        spec = spec_text(size.hosts, size.roles, size.leaves, release, size.networks)
        more = [
            {"ExtraConfig": {f"site::setting_{number}": draw.randrange(1000)}}
            for number in range(size.files)
        ]
        stems = ("NovaCompute", "NeutronBridge", "CinderVolume", "GlanceImage")
        typos = {
            draw.choice(stems) + "".join(draw.choices(string.ascii_lowercase, k=6)).title(): 1
            for _ in range(size.findings)
        }
        more += [typos] if typos else []
        return write_site(self.folder / release, spec, release, self._seed, more)
