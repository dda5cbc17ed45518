import os
import subprocess
import sys
import sysconfig

import pytest


@pytest.fixture
def run(tmp_path):
    """Runs a program in the test's folder and gives its output; a failure shows all it said."""
    folders = [sysconfig.get_path("scripts"), os.environ["PATH"], "/usr/sbin"]
    variables = {
        **os.environ,
        "PATH": os.pathsep.join(folders),
        "LC_ALL": "C.UTF-8",
        "ANSIBLE_HOME": str(tmp_path / "ansible"),
        "ANSIBLE_PYTHON_INTERPRETER": sys.executable,
        # Ansible otherwise succeeds on an inventory that it cannot parse.
        "ANSIBLE_INVENTORY_UNPARSED_FAILED": "true",
    }

    def run_program(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=variables, input="", capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run_program
