"""What the parts of one run of the benchmark share."""

import os
import shutil
import sys
from pathlib import Path

from tests.bench.tables import Tables
from tests.bench.timing import RUNS, process
from tools.upstream import source_of


class Session(Tables):
    def __init__(self, scratch, seed, releases):
        super().__init__()
        self.scratch, self.seed = scratch, seed
        self.trees = {name: str(source_of("tripleo-heat-templates", name)) for name in releases}
        self.train = source_of("tripleo-heat-templates", "train")
        self.wallaby = source_of("tripleo-heat-templates", "wallaby")
        # A cache of its own for compose-env, beside the usual one's upstream source.
        upstream = self.wallaby.parent
        (scratch / "cache").mkdir()
        (scratch / "cache" / upstream.name).symlink_to(upstream)
        os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")

    def command(self, *words, runs=RUNS, **options):
        return process([Path(sys.executable).with_name("compose-env"), *words], runs, **options)

    def cold_and_warm(self, *words, before_warm=None, **options):
        cold = self.command(*words, runs=5, before=self._empty_cache, **options)
        return cold, self.command(*words, before=before_warm, **options)

    def _empty_cache(self):
        shutil.rmtree(self.scratch / "cache/compose-env", ignore_errors=True)
