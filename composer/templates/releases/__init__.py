"""The release table: what no template tree states. Each module here is a group of its columns."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from composer.base.errors import CannotRunError
from composer.base.wording import did_you_mean, listed
from composer.templates.releases.client import CLIENT, ClientFacts
from composer.templates.releases.composing import COMPOSING, ComposingFacts
from composer.templates.releases.heat import HEAT, HeatFacts
from composer.templates.releases.networking import NETWORKING, NetworkingFacts
from composer.templates.releases.nodes import NODES, NodeFacts

INSTALLED_TREE = "/usr/share/openstack-tripleo-heat-templates"


class Release(NamedTuple):
    name: str
    red_hat: str | None
    # The official tripleo-heat-templates sdist.
    version: str
    sha256: str
    # A file that no later release has, whatever was backported: it tells a tree's release.
    telltale: str
    # Tags that rendering gives to roles whose names start with one of the prefixes.
    implied_tags: Mapping[str, tuple[str, ...]] = {}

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
    def networking(self) -> NetworkingFacts:
        return NETWORKING.row(self.name, self.red_hat)

    @property
    def nodes(self) -> NodeFacts:
        return NODES.row(self.name, self.red_hat)

    @property
    def title(self) -> str:
        return self.name.capitalize()

    @property
    def major(self) -> int:
        return int(self.version.partition(".")[0])


_QUEENS = Release(
    name="queens",
    red_hat="13",
    version="8.4.1",
    sha256="9c4800e6e0d9cdaa95c90e4f5db7612960ef267eba88804df117fc651d98f5d9",
    telltale="puppet/services/ceph-base.yaml",
)
_ROCKY = _QUEENS._replace(
    name="rocky",
    red_hat=None,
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
    red_hat="16",
    version="11.6.0",
    sha256="c70061e2388fe28ed591a07651452b674f88eeb797acaf7f50b8dc41b2916ba2",
    telltale="capabilities-map.yaml",
)
_USSURI = _TRAIN._replace(
    name="ussuri",
    red_hat=None,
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
    red_hat="17",
    version="14.3.0",
    sha256="91359ad8a83c99d0fa257abcaed9fb6bd36f876d76c2473e824f07d6ce87974e",
    telltale="network/network.network.j2.yaml",
)
_ZED = _WALLABY._replace(
    name="zed",
    red_hat=None,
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
    for release in RELEASES.values():
        if name == release.name or name.partition(".")[0] == release.red_hat:
            return release
    fix = did_you_mean(name, RELEASES, f"Name {listed(RELEASES, 'or')}.")
    raise CannotRunError(f"There is no release {name}. {fix}")
