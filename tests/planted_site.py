"""Random sites with planted secrets, and the two things that no command may do to one.

    site = Site(tmp_path, seed)
    site.run("explain", "ExtraConfig", *DEPLOYMENT)

`run` fails if an input changed, or if a secret is in the output or in a file that others can read.
"""

import contextlib
import json
import os
import random
import stat

from tests.planted import CARRIERS, FILE_CARRIERS, made_up_secret
from tests.unit.process import invoke

DEPLOYMENT = ("--release", "train", "--script", "site.sh")
# What people get wrong around a secret, each as a whole environment.
_SLIPS = (
    "parameter_defaults:\n  AdminPasword: SECRET\n",
    "parameter_defaults: {AdminPassword: abc,SECRET}\n",
    "parameter_defaults: {Debug: true, AdminPassword:SECRET}\n",
    "parameter_defaults:\n  AdminPassword: SECRET\n  AdminPassword: SECRET2\n",
    "parameter_defaults:\n  AdminPassword:SECRET\n",
    "parameter_defaults:\n  AdminPassword: *SECRET\n",
    "parameter_defaults:\n  AdminPassword: [SECRET]\n  CephClientKey: SECRET\n",
    "parameter_defaults:\n  ComputeCount: 1\n    AdminPassword:SECRET\n",
    "parameter_defaults:\n  ExtraConfig: 'db_password SECRET'\n",
    "parameter_defaults:\n  ComputeParameters: {NovaPasword: SECRET}\n",
    "parameters:\n  NovaPassword: SECRET\nAdminPassword: SECRET\n",
    "resource_registry:\n  AdminPassword: SECRET\n",
    "resource_registry:\n  OS::TripleO::NodeExtraConfg: https://me:SECRET@example.org/a.yaml\n",
)
_FIRSTBOOT = """heat_template_version: rocky
resources:
  a: {type: OS::Heat::SoftwareConfig, properties: {config: {get_file: NAME}}}
outputs:
  OS::stack_id: {value: {get_resource: a}}
"""


class Site:
    """`site.sh` and `spec.yaml` both name site/env.yaml, which maps a template with a file.

    With `slips`, the script also names an environment that has a mistake beside a secret.
    """

    def __init__(self, folder, seed, *, slips=False):
        self.folder = folder
        self.secrets = []
        self._chance = chance = random.Random(seed)
        name = chance.choice([name for name in FILE_CARRIERS if not name.endswith(".yaml")])
        environment = {
            "resource_registry": {"OS::TripleO::NodeUserData": "firstboot.yaml"},
            "parameter_defaults": {"AdminPassword": self._secret(), "ExtraConfig": self._hiera()},
        }
        spec = {
            "extends": "overcloud-minimal",
            "release": "train",
            "environments": ["site/env.yaml", "site/plain.yaml"],
            "parameters": {"ComputeExtraConfig": self._hiera()},
            "roles": {"Compute": {"parameters": {"RhsmVars": self._hiera()}}},
        }
        slip = " -e slip.yaml" if slips else ""
        files = {
            "site.sh": f"export OS_PASSWORD={self._secret()}\nopenstack overcloud deploy "
            f"--templates -e site/env.yaml -e site/plain.yaml{slip} "
            f"--os-password={self._secret()}\n",
            "spec.yaml": json.dumps(spec, indent=2),
            "site/env.yaml": json.dumps(environment, indent=2),
            "site/plain.yaml": "parameter_defaults:\n  TimeZone: UTC\n",
            "site/empty.yaml": "",
            "site/firstboot.yaml": _FIRSTBOOT.replace("NAME", name),
            f"site/{name}": FILE_CARRIERS[name].replace("SECRET", self._secret()),
            "slip.yaml": _SLIPS[seed % len(_SLIPS)].replace("SECRET", self._secret()),
        }
        (folder / "site").mkdir(parents=True)
        for path, text in files.items():
            (folder / path).write_text(text)
            (folder / path).chmod(chance.choice([0o600, 0o640, 0o644, 0o400]))
        (folder / "link").symlink_to(".")
        self._inputs = {path: self._state(path) for path in files}

    def run(self, *arguments):
        """Runs compose-env in the site's folder, and gives its result."""
        with contextlib.chdir(self.folder):
            result = invoke(*arguments)
        assert {path: self._state(path) for path in self._inputs} == self._inputs, arguments
        readable = {"the output": result.stdout + result.stderr, **self._readable_files()}
        for name, text in readable.items():
            assert not [secret for secret in self.secrets if secret in text], (
                arguments,
                name,
                text,
            )
        return result

    def _secret(self):
        self.secrets.append(made_up_secret(self._chance))
        return self.secrets[-1]

    def _hiera(self):
        entries = (carrier(self._secret()) for carrier in self._chance.sample(CARRIERS, 4))
        return {f"site::{key}": value for entry in entries for key, value in entry.items()}

    def _state(self, path):
        status = (self.folder / path).stat()
        return (self.folder / path).read_bytes(), status.st_mode, status.st_ino

    def _readable_files(self):
        """Those that a command wrote, and that a group or anyone may read."""
        paths = (os.path.join(at, name) for at, _, names in os.walk(self.folder) for name in names)
        return {
            name: (self.folder / name).read_text()
            for name in (os.path.relpath(path, self.folder) for path in paths)
            if name not in self._inputs
            and (self.folder / name).stat().st_mode & (stat.S_IRGRP | stat.S_IROTH)
        }
