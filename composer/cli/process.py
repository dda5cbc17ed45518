"""The life of the `compose-env` process, which is mostly start-up."""

import gc
import os
import sys

from composer.base import spare_core
from composer.cli.start_up import defer_work
lazy from composer.cli.main import main


def run() -> None:
    # It makes few cycles, and collecting them costs a tenth of its time.
    gc.disable()
    defer_work()
    spare_core.may_fork.set(True)
    # Python leaves it unset after `>&-`. This file refuses writes, as the closed one would.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    try:
        status = _status_of_command()
    except OSError as error:
        # From click's own writing, such as --help.
        print(f"compose-env: {error.filename or 'Output'}: {error.strerror}.", file=sys.stderr)
        status = 2
    # Every file is closed by now, and freeing each object costs a twentieth of a run.
    os._exit(status)


def _status_of_command() -> int:
    try:
        main(prog_name="compose-env")
    except SystemExit as ending:
        return int(ending.code or 0)
    finally:
        sys.stdout.flush()
    return 0
