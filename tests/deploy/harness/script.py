"""Has Bash run a deploy script, with an `openstack` that only notes its arguments."""

import os
import subprocess
from pathlib import Path

from tests.deploy.harness.undercloud import SCRATCH
from tests.heat.harness import RefusedError

_OPENSTACK = f"""#!/bin/sh
[ "$1 $2" = "overcloud deploy" ] || {{ echo "no stand-in for: openstack $*" >&2; exit 1; }}
shift 2
set -C
printf '%s\\0' "$PWD" "$@" > {SCRATCH}/arguments
"""


def deploy_arguments(script):
    """The words after `overcloud deploy`. Moves to the folder in which the script said them."""
    program = Path(SCRATCH, "bin", "openstack")
    program.parent.mkdir()
    program.write_text(_OPENSTACK)
    program.chmod(0o755)
    environment = {**os.environ, "PATH": f"{program.parent}:{os.environ['PATH']}"}
    done = subprocess.run(["bash", script], env=environment, capture_output=True, text=True)
    noted = Path(SCRATCH, "arguments")
    if done.returncode or not noted.exists():
        raise RefusedError("script", done.stderr.strip() or "it deploys nothing")
    folder, *arguments = noted.read_text().split("\0")[:-1]
    os.chdir(folder)
    return arguments
