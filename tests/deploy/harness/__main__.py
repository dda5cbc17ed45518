"""Deploys the site in this folder. Exits 0 if the real code accepts it, and 1 if it refuses."""

import argparse
import dataclasses
import json
import sys
from pathlib import Path

from tests.deploy.harness import RELEASES, Undercloud
from tests.deploy.harness.outcome import STEPS


def main(words):
    parser = argparse.ArgumentParser(
        description=__doc__, usage="%(prog)s RELEASE [options] [-- DEPLOY_ARGUMENTS]"
    )
    parser.add_argument("release", choices=RELEASES)
    parser.add_argument("--site", default=".", help="the folder that becomes /home/stack")
    parser.add_argument("--script", help="a deploy script in the site, instead of arguments")
    parser.add_argument("--until", choices=STEPS, default=STEPS[-1])
    parser.add_argument("--ctlplane", action="append", metavar="SUBNET=CIDR")
    parser.add_argument("-o", "--output", type=Path, help="write the whole outcome here, as JSON")
    ours = words.index("--") if "--" in words else len(words)
    given = parser.parse_args(words[:ours])
    options = {"until": given.until}
    if given.ctlplane:
        options["ctlplane"] = tuple(tuple(subnet.split("=")) for subnet in given.ctlplane)
    with Undercloud(given.release) as undercloud:
        if given.script:
            outcome = undercloud.run_script(given.site, given.script, **options)
        else:
            outcome = undercloud.deploy(given.site, words[ours + 1 :], **options)
    if given.output:
        given.output.write_text(json.dumps(dataclasses.asdict(outcome), indent=1))
    print("refused at {}: {}".format(*outcome.refusal) if outcome.refusal else "accepted")
    print(f"{outcome.cpu_seconds} s of CPU", file=sys.stderr)
    return 1 if outcome.refusal else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
