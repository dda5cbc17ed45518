"""Stand-ins for the servers, ports, passwords and images that an undercloud supplies."""

import functools
import json
import re
from pathlib import Path

CTLPLANE_CIDR = "192.0.2.0/24"

_GENERATED_NAME = re.compile(
    r"(Cookie|Credential\d|HashSuffix|Image|[Kk]ey[s\d]?|Pass(phrase|word)|Pwd|Salt|Secret|Token)$"
)
# The text has the form of a Ceph key, the strictest that any of these parameters asks for.
_KEY = "Q" * 38 + "=="
_VALUE_BY_TYPE = {"json": {}, "number": 1}
# Some templates split it into a host, a repository and a tag.
_IMAGE = "example.com/tripleo/control-plane:v3.11"


def environments(rendered):
    """The files that come after the base registry and before the user's."""
    servers = Path(rendered.file("stand-in-servers.yaml"))
    if not servers.exists():
        registry = {"OS::TripleO::Server": "deployed-server/deployed-server.yaml"}
        servers.write_text(json.dumps({"resource_registry": registry}))
    return [str(Path(__file__).with_name("undercloud.yaml")), str(servers)]


def generated_parameters(rendered, files):
    """A value for each password or image that the tree's templates among `files` require."""
    tree = Path(rendered.path).as_uri() + "/"
    values = {}
    for url, text in files.items():
        if url.startswith(tree):
            values.update(_required_by(text))
    return values


@functools.cache
def _required_by(text):
    # heatclient has turned every template into JSON.
    if not text.startswith("{") or '"heat_template_version"' not in text:
        return {}
    return {
        name: _IMAGE if name.endswith("Image") else _VALUE_BY_TYPE.get(schema["type"], _KEY)
        for name, schema in (json.loads(text).get("parameters") or {}).items()
        if "default" not in schema and _GENERATED_NAME.search(name)
    }
