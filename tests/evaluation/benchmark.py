"""`python -m tests.evaluation.benchmark FOLDER`: the real Heat creates one of the sites.

Run it in a fresh process, after `sites.write` has filled the folder and `save` has noted it.
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.evaluation.sites import Written


def save(written, folder):
    (folder / "written.json").write_text(json.dumps(written))


def main(folder):
    from tests.evaluation import real_heat

    written = Written(*json.loads(Path(folder, "written.json").read_text()))
    with tempfile.TemporaryDirectory() as scratch:
        real_heat.overcloud_outputs(written, Path(scratch), sped_up=False)


if __name__ == "__main__":
    main(sys.argv[1])
