"""Times every command beside real Heat and the bare imports. Exits 1 if a floor is missed."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.bench import beside_heat, composing, growth
from tests.bench.session import Session

PARTS = {
    "compose": composing.measure,
    "check": beside_heat.checking,
    "preview": beside_heat.previewing,
    "large": growth.large_site,
    "axes": growth.axes,
}
RELEASES = ("queens", "train", "wallaby", "zed")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--seed", type=int, default=7, help="draws the sites' settings")
    parser.add_argument(
        "--release", action="append", choices=RELEASES, help="only this one beside Heat"
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    with tempfile.TemporaryDirectory() as scratch:
        session = Session(Path(scratch), options.seed, options.release or RELEASES)
        for name in options.parts or PARTS:
            PARTS[name](session)
    return 1 if session.missed else 0


sys.exit(main())
