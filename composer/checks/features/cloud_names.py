"""The names of the internal virtual IPs, which TLS everywhere puts into certificates."""

from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import listed
from composer.checks.blame import at_value, bare
from composer.checks.features.reading import is_all_read
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
from composer.overcloud.vips import has_vip

_SUFFIXES = {"External": "", "InternalApi": "Internal", "StorageMgmt": "StorageManagement"}

CLOUD_NAME_DOMAIN = Rule(
    "cloud-name-domain",
    "warning",
    """With internal TLS, HAProxy asks IdM for certificates that name its node, under `CloudDomain`,
    and the virtual IP, by `CloudNameInternal` and its like. These do not follow each other, and one
    side was left under `localdomain`. A name in another domain of your own is a note: IdM must
    manage that zone too.""",
    r"""
      $ compose-env check --release train --templates \
          -e /usr/share/openstack-tripleo-heat-templates/environments/ssl/enable-internal-tls.yaml \
          -e /usr/share/openstack-tripleo-heat-templates/environments/ssl/tls-everywhere-endpoints-dns.yaml \
          -e site.yaml
      # site.yaml
      parameter_defaults:
        CloudDomain: example.org
    +   CloudNameCtlplane: overcloud.ctlplane.example.org
    """,  # noqa: E501
)


@checks(CLOUD_NAME_DOMAIN)
def names_outside_the_domain(overcloud: Overcloud) -> Iterator[Problem]:
    if overcloud.parameter("EnableInternalTLS").value is not True or not is_all_read(overcloud):
        return
    domain = overcloud.parameter("CloudDomain")
    ending = f".{domain.value}".lower()
    outside = [
        name
        for name in _internal_names(overcloud)
        if isinstance(name.value, str) and name.known and not name.value.lower().endswith(ending)
    ]
    if not outside or not domain.known:
        return
    shown = bare(str(domain.value))
    if domain.stock:
        message = f"{outside[0].name} lies outside CloudDomain, which is still {shown}."
        yield at_value(outside[0], message, "Set CloudDomain to the domain that IdM manages.")
        return
    if left := [name.name for name in outside if name.stock]:
        message = f"CloudDomain is {shown}, but the internal certificates name localdomain."
        yield at_value(domain, message, f"Set {listed(left)} too.")
    for name in (each for each in outside if not each.stock):
        message = f"{name.name} lies outside {shown}, the CloudDomain."
        yield at_value(name, message, "Correct it, unless IdM manages its zone.", "note")


def _internal_names(overcloud: Overcloud) -> list[Value]:
    balancers = [role for role in overcloud.roles if role.count > 0 and "HAproxy" in role.running]
    public = overcloud.service_networks.home("PublicNetwork")
    suffixes = ["Ctlplane"] if balancers else []
    suffixes += dict.fromkeys(
        _SUFFIXES.get(network.name, network.name)
        for role in balancers
        for network in role.subnets
        if network.lower != public and has_vip(overcloud, network)
    )
    return [overcloud.parameter(f"CloudName{suffix}") for suffix in suffixes]
