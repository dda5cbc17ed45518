"""Settings of one service that must agree with each other."""

from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.checks.blame import at_value, bare, blamed
from composer.checks.features.reading import in_use, on_each_role
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import setting_of
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role

SETTINGS_DISAGREE = Rule(
    "settings-disagree",
    "warning",
    """Settings do not fit each other. Ironic's interfaces do not suit its hardware types or
    defaults, a switch lacks a setting or a service that it needs, or Barbican has no single default
    store. Keystone's methods do not suit OpenID Connect, Octavia's pool lies outside its subnet, a
    connector names no SSL profile, no time server is left, or the blacklist misnames a node. It is
    an error where Puppet or Neutron is sure to stop.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   NtpServer: []
    +   NtpServer: [ntp.example.org]
    """,
)


@checks(SETTINGS_DISAGREE)
def disagreeing_settings(overcloud: Overcloud) -> Iterator[Problem]:
    if overcloud.deployment.complete:
        for find in (
            _openid,
            _amphora_subnet,
            _ssl_profiles,
            _time_sources,
            _file_backed_memory,
            _blacklist,
        ):
            yield from find(overcloud)


def _openid(overcloud: Overcloud) -> Iterator[Problem]:
    match in_use(overcloud, "KeystoneOpenIdcEnable", "KeystoneAuthMethods"):
        case [switch, methods] if switch.value is True and not overcloud.has_hiera("::methods"):
            names = [word.value for word in methods.words()]
            if "openid" not in names or "external" in names:
                message = (
                    "For OpenID Connect, Puppet needs the method openid, and refuses external."
                )
                fix = "Set KeystoneAuthMethods to [password, token, openid]."
                # From Wallaby on the stock environment has external, so some builds may take it.
                severity: Severity = "warning" if "openid" in names else "error"
                yield at_value(blamed(methods, switch), message, fix, severity)


def _amphora_subnet(overcloud: Overcloud) -> Iterator[Problem]:
    parts = ("Cidr", "PoolStart", "PoolEnd")
    match in_use(overcloud, *(f"OctaviaControlSubnet{part}" for part in parts)):
        case [subnet, *addresses] if whole := subnet.range:
            outside = [e for e in addresses if e.address and e.address not in whole]
            if outside:
                message = f"{outside[0].name} is outside {subnet.name}, so Neutron refuses it."
                fix = "Set the subnet, its gateway and both ends of its pool together."
                yield at_value(blamed(outside[0], subnet), message, fix, "error")


def _ssl_profiles(overcloud: Overcloud) -> Iterator[Problem]:
    match in_use(overcloud, "MetricsQdrConnectors", "MetricsQdrSSLProfiles"):
        case [connectors, profiles]:
            names = [str(each.part("name").value) for each in profiles.items()]
            for named in (each.part("sslProfile") for each in connectors.items()):
                if named.value and str(named.value) not in names:
                    message = f"{profiles.name} has no profile {bare(str(named.value))}."
                    yield at_value(named, message, "Add it, or the router does not connect.")


def _time_sources(overcloud: Overcloud) -> Iterator[Problem]:
    match in_use(overcloud, "NtpServer"):
        case [servers] if not servers.words() and not overcloud.parameter("NtpPool").words():
            if not servers.generated:
                message = "The nodes get no time server, so their clocks are never in step."
                yield at_value(servers, message, "Name one in NtpServer, or a pool in NtpPool.")


def _file_backed_memory(overcloud: Overcloud) -> Iterator[Problem]:
    def too_little(_: Overcloud, role: Role) -> Iterator[Problem]:
        size = role.parameter("NovaLibvirtFileBackedMemory")
        kept = setting_of(role, "NovaReservedHostMemory", "nova::compute::reserved_host_memory")
        if "NovaCompute" in role.running and 0 < (size.number or 0) <= (kept.number or 0):
            message = f"{kept.name} takes all of this memory, so none is left for guests."
            yield at_value(size, message, f"Set {kept.name} to 0.", "warning")

    return on_each_role(overcloud, too_little)


def _blacklist(overcloud: Overcloud) -> Iterator[Problem]:
    """A name that resembles no node's is most often that of a node that is gone."""
    words = overcloud.parameter("DeploymentServerBlacklist").words()
    nodes = overcloud.nodes if words else []
    names = {node.hostname for node in nodes}
    for word in (each for each in words if each.value not in names):
        short = word.value.split()[0].partition(".")[0].lower().replace("novacompute", "compute")
        for node in nodes:
            known = (node.hostname, node.generated_name)
            if any(
                f"-{n.lower()}".replace("novacompute", "compute").endswith(f"-{short}")
                for n in known
            ):
                message = f"No node is called {word.shown}, so the deploy leaves none out for it."
                yield at_value(word, message, f"List {bare(node.hostname)} as an entry of its own.")
                break
