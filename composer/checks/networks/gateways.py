"""The nodes through which OVN reaches what lies outside it."""

from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import nearest
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.templates.names import full_name

_GATEWAY = "enable-chassis-as-gw"

OVN_GATEWAY = Rule(
    "ovn-gateway",
    "warning",
    """No role is an OVN gateway, as happens with roles data from an older release. Neutron puts
    routers on any node with a bridge mapping, computes too, and SR-IOV ports get no DHCP. Those
    ports are also served their metadata by the gateways, which then need OVNMetadataAgent.""",
    """
      $ compose-env check --release train --templates -e site.yaml
      # site.yaml
      parameter_defaults:
    -   ControllerParameters: {OVNCMSOptions: availability-zones=az1}
    +   ControllerParameters: {OVNCMSOptions: 'enable-chassis-as-gw,availability-zones=az1'}
    """,
)


@checks(OVN_GATEWAY)
def unfit_gateways(overcloud: Overcloud) -> Iterator[Problem]:
    if "NeutronApi" not in overcloud.running or not overcloud.counts_are_known:
        return
    chassis = [r for r in overcloud.roles if r.count > 0 and "OVNController" in r.running]
    gateways = [r for r in chassis if _GATEWAY in str(r.parameter("OVNCMSOptions").value)]
    likely = next((role for role in chassis if "NovaCompute" not in role.running), None)
    deployment = overcloud.deployment
    lacks_one = deployment.command.deploys and not gateways
    if likely and lacks_one and _GATEWAY in str(deployment.catalog.tree.default_roles.data):
        yield from _unmarked(likely)
    if {"NeutronSriovAgent", "OVNMetadataAgent"} <= {*overcloud.running}:
        for role in (each for each in gateways if "OVNMetadataAgent" not in each.running):
            service = full_name("OVNMetadataAgent")
            message = f"{role.name} is a gateway, and lacks the metadata agent of SR-IOV ports."
            fix = f"Add {service}, as ControllerSriov does."
            yield Problem(role.locate_list(), service, message, fix)


def _unmarked(likely: Role) -> Iterator[Problem]:
    options = likely.parameter("OVNCMSOptions")
    # The rule neutron-drivers speaks for a misspelt option.
    if not options.known or nearest(_GATEWAY, (word.value for word in options.words()), 0.65):
        return
    place = likely.definition.locate() if options.stock else options.locate()
    fix = f"Add {_GATEWAY} to OVNCMSOptions in {likely.name}Parameters."
    yield Problem(place, "OVNCMSOptions", "No role with nodes is an OVN gateway.", fix)
