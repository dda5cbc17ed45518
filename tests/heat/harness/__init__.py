"""The real Heat engine and heatclient in this process, with no cloud and no sockets.

    from tests.heat import harness

    train = harness.render(RELEASES["train"], tmp_path / "train")  # or the `rendered` fixture
    ours = tmp_path / "env.yaml"
    ours.write_text(compose("multinode-k8s", release="train", templates_path=train.path).emit())
    files = ["environments/docker-ha.yaml", ours]  # a relative path lies in the tree

    assert harness.validate(train, files) is None  # else a Refusal(stage, message)
    harness.create_chains(train, files, ["Compute"])["Compute"]["service_names"]
    harness.create_stack(train, files)["EnabledServices"]
    assert harness.validate_template(text, parameters={"image": "centos"}) is None

Files are merged by heatclient or by Heat, as the release does it. Creation raises RefusedError.
`python -m tests.heat.harness.benchmark` renders and validates in a fresh process.

Stand-ins replace servers, ports, generated passwords and image names (undercloud.py), and whatever
would ask Nova, Neutron or Glance (engine.py), so faults in those go unseen. tests/deploy/harness
puts TripleO's own client and provisioning in front of the same engine.
"""

from tests.heat.harness.limits import past_limit
from tests.heat.harness.requests import Refusal, RefusedError
from tests.heat.harness.stacks import (
    create_chains,
    create_stack,
    create_template,
    merged_environment,
    validate,
    validate_template,
)
from tests.heat.harness.trees import Rendered, render

__all__ = [
    "Refusal",
    "RefusedError",
    "Rendered",
    "create_chains",
    "create_stack",
    "create_template",
    "merged_environment",
    "past_limit",
    "render",
    "validate",
    "validate_template",
]
