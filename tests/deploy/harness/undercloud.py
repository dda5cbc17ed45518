"""Starts a release's undercloud in its own namespaces, and hands it work."""

import hashlib
import os
import pickle
import subprocess
import tempfile
from pathlib import Path

from tests import undercloud
from tests.deploy.harness.outcome import Job
from tools.upstream import source_of

RELEASES = ("train", "wallaby", "zed")
TEMPLATES = "/usr/share/openstack-tripleo-heat-templates"
HOME = "/home/stack"
SCRATCH = "/home/scratch"

_PROJECT = Path(__file__).parents[3]
_LIBRARIES = ("python-tripleoclient", "tripleo-common", "tripleo-ansible")


class Undercloud:
    """Loads the release's code once, on first use. Each deploy is a fork, and a first deploy.

    With $COMPOSE_ENV_OUTCOMES naming a folder, outcomes are kept there and used again for as long
    as the site's files and the arguments stay the same. Files outside the site are not watched.

    Without `shortcuts`, Heat does all its usual work and nothing is kept, as a benchmark needs.
    """

    def __init__(self, release, *, shortcuts=True):
        self.release = release
        self._shortcuts = shortcuts
        self._process = None

    def deploy(self, site, arguments, **options):
        """`arguments` follow `openstack overcloud deploy`. For `options`, see Job."""
        return self._outcome(Job(os.path.abspath(site), tuple(map(str, arguments)), **options))

    def run_script(self, site, script="deploy.sh", **options):
        """Bash runs the script, which must call `openstack overcloud deploy` once."""
        return self._outcome(Job(os.path.abspath(site), script=script, **options))

    def judge(self, texts):
        """What os-net-config makes of each file's text, as a Layout."""
        return self._ask("judge", list(texts))

    def close(self):
        if self._process:
            self._process.communicate()
            self._mount_point.cleanup()
            self._process = None

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.close()

    def _outcome(self, job):
        folder = os.environ.get("COMPOSE_ENV_OUTCOMES")
        if not (folder and self._shortcuts):
            return self._ask("deploy", job)
        kept = Path(folder, f"{self.release}-{_digest(job)}.pickle")
        if not kept.exists():
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(pickle.dumps(self._ask("deploy", job)))
        return pickle.loads(kept.read_bytes())

    def _ask(self, task, subject):
        if not self._process:
            self._start()
        pickle.dump((task, subject), self._process.stdin)
        self._process.stdin.flush()
        try:
            answer = pickle.load(self._process.stdout)
        except EOFError:
            self.close()
            raise RuntimeError(f"the {self.release} undercloud died: see its stderr") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self):
        self._mount_point = tempfile.TemporaryDirectory(prefix="undercloud-")
        tree = source_of("tripleo-heat-templates", self.release)
        libraries = [source_of(project, self.release) for project in _LIBRARIES]
        programs = undercloud.environment() / "bin"
        server = [programs / "python", "-m", "tests.deploy.harness.server", self.release]
        server.append("shortcuts" if self._shortcuts else "plain")
        self._process = subprocess.Popen(
            ["unshare", "-rnm", *server, self._mount_point.name, tree, *libraries[1:]],
            env={
                "HOME": HOME,
                "LC_ALL": "C.UTF-8",
                "PATH": f"{programs}:/usr/sbin:/usr/bin:/sbin:/bin",
                "PBR_VERSION": "1.0",
                "PYTHONDONTWRITEBYTECODE": "1",
                "PYTHONHASHSEED": "0",
                "PYTHONPATH": os.pathsep.join(map(str, [*libraries, _PROJECT])),
                "USER": "stack",
            },
            cwd="/",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )


def _digest(job):
    files = sorted(path for path in Path(job.site).rglob("*") if path.is_file())
    contents = [(str(path.relative_to(job.site)), path.read_bytes()) for path in files]
    return hashlib.sha256(repr((job._replace(site=""), contents)).encode()).hexdigest()[:24]
