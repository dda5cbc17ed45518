"""Python environments for the programs that run on an undercloud, apart from compose-env's own.

Those programs stay at the versions that users have, which need an older Python and an older yaql.
"""

import contextlib
import fcntl
import hashlib
import importlib.machinery
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

from tools.upstream import cache_folder

_VERSION = "3.11"


def environment_of(requirements, *flags):
    """The folder of a virtual environment with these requirements, which all runs share."""
    wanted = os.environ.get("COMPOSE_ENV_UNDERCLOUD_PYTHON", _VERSION)
    digest = hashlib.sha256(wanted.encode() + Path(requirements).read_bytes()).hexdigest()
    folder = cache_folder() / f"python-{digest[:12]}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(folder.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            _uv("venv", "--clear", "--no-project", "--python", wanted, folder)
            _uv("pip", "install", *flags, "--python", folder, "-r", requirements)
            # A link, so that it is gone if the interpreter is.
            (folder / "complete").symlink_to("bin/python")
    return folder


def environment():
    """The one with Heat, Ansible and the libraries of TripleO."""
    # The deploy harness sees it read-only, so it could not keep what it compiles.
    return environment_of(Path(__file__).with_name("requirements.txt"), "--compile-bytecode")


def program(name):
    return str(environment() / "bin" / name)


@contextlib.contextmanager
def its_yaql():
    """Modules first imported within get the undercloud's yaql. All others keep their own."""
    if sys.version.startswith(f"{_VERSION}."):
        yield
        return
    libraries = environment() / f"lib/python{_VERSION}/site-packages"
    spec = importlib.machinery.PathFinder.find_spec("yaql", [str(libraries)])
    own = _unload_yaql()
    try:
        sys.modules["yaql"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules["yaql"])
        yield
    finally:
        _unload_yaql()
        sys.modules.update(own)


def _unload_yaql():
    names = [name for name in sys.modules if name.partition(".")[0] == "yaql"]
    return {name: sys.modules.pop(name) for name in names}


def _uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)
