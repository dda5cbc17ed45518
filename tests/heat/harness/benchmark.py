"""Renders a tree and has Heat validate a deployment, as the slow way to check one.

Time the whole process. Nothing is cached, so heatclient and Heat do all their usual work.
Exits 0 if Heat accepts the deployment and 1 if it refuses.
"""

import argparse
import json
import os
import sys
import tempfile
import time

from composer.templates.releases import RELEASES
from tests.heat.harness import render, validate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", choices=RELEASES)
    parser.add_argument(
        "--templates", help="an unrendered tree (default: the last commit of the branch)"
    )
    parser.add_argument("-r", dest="roles", type=os.path.abspath)
    parser.add_argument("-n", dest="networks", type=os.path.abspath)
    parser.add_argument(
        "-e", dest="files", action="append", default=[], help="absolute, or relative to the tree"
    )
    parser.add_argument("--into", help="a new folder for the rendered copy, if files name it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        start = time.perf_counter()
        rendered = render(
            RELEASES[options.release],
            options.into or os.path.join(scratch, "templates"),
            tree=options.templates,
            roles_file=options.roles,
            networks_file=options.networks,
        )
        after_rendering = time.perf_counter()
        refusal = validate(rendered, options.files, cached=False)
        report = {
            "render_seconds": round(after_rendering - start, 2),
            "validate_seconds": round(time.perf_counter() - after_rendering, 2),
            "refusal": refusal and refusal._asdict(),
        }
    print(json.dumps(report))
    return 1 if refusal else 0


if __name__ == "__main__":
    sys.exit(main())
