"""Test hosts in network namespaces of the test's own. None has a default route."""

import contextlib
import os
import signal
import subprocess
import time
import uuid
from pathlib import Path

# No proxy setting comes along, so that nothing is sent elsewhere.
ENVIRONMENT = {"PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin", "LC_ALL": "C.UTF-8"}


def execute(*command, check=True, variables=None, timeout=300, **options):
    done = subprocess.run(
        [str(word) for word in command],
        env={**ENVIRONMENT, **(variables or {})},
        input=options.pop("input", ""),
        capture_output=True,
        text=True,
        timeout=timeout,
        **options,
    )
    assert done.returncode == 0 or not check, (done.stdout + done.stderr)[-4000:]
    return done


def eventually(succeeds, seconds):
    """Tries about once a second, and no longer than that."""
    deadline = time.monotonic() + seconds
    while not succeeds():
        if time.monotonic() > deadline:
            return False
        time.sleep(1)
    return True


class Machine:
    def __init__(self, lab, name):
        self.name, self.namespace = name, f"{lab.prefix}-{name}"
        self.root = lab.folder / name
        self.root.mkdir(exist_ok=True)
        self._processes = {}
        execute("ip", "netns", "add", self.namespace)
        self.ip("link set lo up")

    def run(self, *command, **options):
        return execute("ip", "netns", "exec", self.namespace, *command, **options)

    def ip(self, *commands):
        execute("ip", "-netns", self.namespace, "-batch", "-", input="\n".join(commands))

    def start(self, name, *command, variables=None):
        with open(self.root / f"{name}.log", "a") as log:
            self._processes[name] = subprocess.Popen(
                ["ip", "netns", "exec", self.namespace, *map(str, command)],
                env={**ENVIRONMENT, **(variables or {})},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def log(self, name):
        return (self.root / f"{name}.log").read_text()

    def stop(self):
        while self._processes:
            _, process = self._processes.popitem()
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


class Lab:
    """Machines on one bridge, which has a namespace of its own too."""

    def __init__(self, folder):
        self.folder, self.prefix = Path(folder), f"lab{uuid.uuid4().hex[:6]}"
        self._machines = []

    def __enter__(self):
        self._switch = self.machine("switch")
        self._switch.ip("link add bridge0 type bridge", "link set bridge0 up")
        return self

    def __exit__(self, *_):
        for machine in self._machines:
            machine.stop()
            execute("ip", "netns", "delete", machine.namespace)

    def machine(self, name, address=None, also_reaches=()):
        """With an address, it is plugged into the bridge."""
        machine = Machine(self, name)
        self._machines.append(machine)
        if address:
            port = f"port{len(self._machines)}"
            self._switch.ip(
                f"link add {port} type veth peer name eth0 netns {machine.namespace}",
                f"link set {port} master bridge0 up",
            )
            routes = (f"route add {cidr} dev eth0" for cidr in also_reaches)
            machine.ip(f"address add {address}/24 dev eth0", "link set eth0 up", *routes)
        return machine
