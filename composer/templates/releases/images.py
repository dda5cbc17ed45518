"""Where a release's own container images lie."""

from composer.base.record import Record
from composer.templates.releases.columns import Columns


class ImageFacts(Record):
    """The first three are the keys of a ContainerImagePrepare entry's `set`."""

    # None where no conversion needs it, or the branch names no images of its own.
    namespace: str | None = None
    name_prefix: str = "openstack-"
    # None for Red Hat's number.
    tag: str | None = "current-tripleo"
    # The tree's tool that prepares images for nodes which stay on the earlier RHEL for a while.
    mixed_systems_tool: str | None = None


IMAGES = Columns(
    ImageFacts(),
    wallaby={"namespace": "quay.io/tripleowallaby"},
    zed={"namespace": None},
    rhosp17={
        "namespace": "registry.redhat.io/rhosp-rhel9",
        "tag": None,
        "mixed_systems_tool": "tools/multi-rhel-container-image-prepare.py",
    },
    rhosp17_0={"mixed_systems_tool": None},
)
