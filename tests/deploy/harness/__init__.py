"""`openstack overcloud deploy` on Train, Wallaby and Zed, by the real code and offline.

    def test_it(undercloud, tmp_path):  # the fixture is in tests/deploy/conftest.py
        outcome = undercloud("wallaby").deploy(tmp_path, ["--templates", "-b", "nodes.yaml"])
        outcome = undercloud("train").run_script(tmp_path, "deploy.sh", until="validation")
        assert outcome.refusal is None

The site's folder is copied to /home/stack, which is the working folder, and the release is
installed under /usr/share. Both lie in mount and network namespaces of their own, with the rest
of the machine read-only. docs/proof.md lists what is real and what is a stand-in.

From a shell: `python -m tests.deploy.harness --help`.
"""

from tests.deploy.harness.outcome import Layout, Outcome
from tests.deploy.harness.undercloud import RELEASES, TEMPLATES, Undercloud

__all__ = ["RELEASES", "TEMPLATES", "Layout", "Outcome", "Undercloud"]
