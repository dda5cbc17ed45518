"""Where a release's own container images lie."""

from typing import NamedTuple

from composer.templates.releases.columns import Columns


class ImageFacts(NamedTuple):
    """The keys of a ContainerImagePrepare entry's `set`."""

    # None where no conversion needs it, or the branch names no images of its own.
    namespace: str | None = None
    name_prefix: str = "openstack-"
    # None for Red Hat's number.
    tag: str | None = "current-tripleo"


IMAGES = Columns(
    ImageFacts(),
    wallaby={"namespace": "quay.io/tripleowallaby"},
    zed={"namespace": None},
    rhosp17={"namespace": "registry.redhat.io/rhosp-rhel9", "tag": None},
)
