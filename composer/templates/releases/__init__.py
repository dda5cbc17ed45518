"""The release table: what no template tree states. Each module here is a group of its columns."""

from collections.abc import Mapping

from composer.base.errors import CannotRunError
from composer.base.record import Record
from composer.base.wording import did_you_mean, listed
from composer.templates.releases.client import CLIENT, ClientFacts
from composer.templates.releases.columns import RED_HAT
from composer.templates.releases.composing import COMPOSING, ComposingFacts
from composer.templates.releases.heat import HEAT, HeatFacts
from composer.templates.releases.images import IMAGES, ImageFacts
from composer.templates.releases.networking import NETWORKING, NetworkingFacts
from composer.templates.releases.nodes import NODES, NodeFacts
from composer.templates.releases.roles import ROLES, RoleFacts
lazy from composer.templates.releases.builds import BUILDS

INSTALLED_TREE = "/usr/share/openstack-tripleo-heat-templates"
RED_HAT_NUMBERS = ("13", "14", "15", "16", "16.0", "16.1", "16.2", "17", "17.0", "17.1")


class Release(Record):
    name: str
    # The last version of tripleo-heat-templates that the branch published.
    version: str
    sha256: str
    # A file that no later release has, whatever was backported: it tells a tree's release.
    telltale: str
    # Tags that rendering gives to roles whose names start with one of the prefixes.
    implied_tags: Mapping[str, tuple[str, ...]] = {}
    # Red Hat's number, such as 16.2, if Red Hat's build of the branch is meant.
    red_hat: str | None = None

    @property
    def client(self) -> ClientFacts:
        return CLIENT.row(self.name, self.red_hat)

    @property
    def composing(self) -> ComposingFacts:
        return COMPOSING.row(self.name, self.red_hat)

    @property
    def heat(self) -> HeatFacts:
        return HEAT.row(self.name, self.red_hat)

    @property
    def images(self) -> ImageFacts:
        return IMAGES.row(self.name, self.red_hat)

    @property
    def networking(self) -> NetworkingFacts:
        return NETWORKING.row(self.name, self.red_hat)

    @property
    def nodes(self) -> NodeFacts:
        return NODES.row(self.name, self.red_hat)

    @property
    def roles(self) -> RoleFacts:
        return ROLES.row(self.name, self.red_hat)

    @property
    def title(self) -> str:
        return self.name.capitalize()

    @property
    def label(self) -> str:
        """For messages: `Train`, or `Red Hat OpenStack 16.2`."""
        return f"Red Hat OpenStack {self.red_hat}" if self.red_hat else self.title

    @property
    def spelling(self) -> str:
        """What `--release` and a spec's `release` take for it: `train`, or `16.2`."""
        return self.red_hat or self.name

    @property
    def red_hat_numbers(self) -> list[str]:
        """Those of Red Hat's releases that are built on this branch."""
        return [number for number in RED_HAT_NUMBERS if _branch_of(number) == self.name]

    @property
    def lags_its_branch(self) -> bool:
        return BUILDS.row(self.name, self.red_hat).lags_its_branch


_QUEENS = Release(
    name="queens",
    version="8.4.1",
    sha256="9c4800e6e0d9cdaa95c90e4f5db7612960ef267eba88804df117fc651d98f5d9",
    telltale="puppet/services/ceph-base.yaml",
)
_ROCKY = _QUEENS._replace(
    name="rocky",
    version="9.4.1",
    sha256="4ad9ed54d35e6018a35c1fe2f7a7683d7200ea0297972c783cc215dcc90a47ff",
    telltale="puppet/services/sshd.yaml",
)
_STEIN = _ROCKY._replace(
    name="stein",
    version="10.6.2",
    sha256="4dd0258d6a922813517b06e878c1fde0f57fdb14471e575b289e5f4ee9dbc1ad",
    telltale="puppet/services/ca-certs.yaml",
)
_TRAIN = _STEIN._replace(
    name="train",
    version="11.6.0",
    sha256="c70061e2388fe28ed591a07651452b674f88eeb797acaf7f50b8dc41b2916ba2",
    telltale="capabilities-map.yaml",
)
_USSURI = _TRAIN._replace(
    name="ussuri",
    version="12.7.0",
    sha256="476811b398899b0c79929c4070bc8c2a0833a5fab1ef39ca85d505fecbf0fd29",
    telltale="deployment/mistral/mistral-base.yaml",
)
_VICTORIA = _USSURI._replace(
    name="victoria",
    version="13.6.0",
    sha256="9576069f4a820420169162325165f2a36d938cc75f1a3c60bea3d02f33b0e832",
    telltale="default_passwords.yaml",
    implied_tags={
        "compute": ("Compute", "HciCeph", "DistributedCompute"),
        "ceph": ("Ceph",),
        "ovsdpdk": ("ComputeOvsDpdk",),
        "storage": ("ObjectStorage", "BlockStorage", "Ceph"),
    },
)
_WALLABY = _VICTORIA._replace(
    name="wallaby",
    version="14.3.0",
    sha256="91359ad8a83c99d0fa257abcaed9fb6bd36f876d76c2473e824f07d6ce87974e",
    telltale="network/network.network.j2.yaml",
)
_ZED = _WALLABY._replace(
    name="zed",
    version="17.0.0",
    sha256="03694eb0ac7745c7993011df1e091f7b3cce91bc179f03fe76ca3464a259a91e",
    telltale="overcloud.j2.yaml",
)

RELEASES = {
    release.name: release
    for release in (_QUEENS, _ROCKY, _STEIN, _TRAIN, _USSURI, _VICTORIA, _WALLABY, _ZED)
}


def release_named(name: str) -> Release:
    """A release by its name or its Red Hat number, such as `train` or `16.2`."""
    if name in RELEASES:
        return RELEASES[name]
    # Red Hat writes 13 as 13.0 too, and an update as 16.2.6.
    parts = name.split(".")
    for number in (".".join(parts[:2]), parts[0] if parts[1:2] == ["0"] else ""):
        if number in RED_HAT_NUMBERS and all(map(str.isdigit, parts)):
            return RELEASES[_branch_of(number)]._replace(red_hat=number)
    known = f"Name {listed(RELEASES, 'or')}, or Red Hat's {listed(RED_HAT_NUMBERS, 'or')}."
    raise CannotRunError(f"There is no release {name}. {did_you_mean(name, RELEASES, known)}")


def _branch_of(number: str) -> str:
    return RED_HAT[number.partition(".")[0]]
