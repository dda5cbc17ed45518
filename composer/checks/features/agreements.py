"""Settings of one service that must agree with each other."""

from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.rule import Rule
from composer.checks.blame import at_value, bare, blamed
from composer.checks.features.reading import is_all_read
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import is_literal
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value

# While the switch has this value, those must be set.
_NEEDED = (
    ("OctaviaGenerateCerts", False, "OctaviaCaCert OctaviaCaKey OctaviaClientCert"),
    ("KeystoneOpenIdcEnable", True, "KeystoneFederationEnable KeystoneOpenIdcIdpName"),
    ("KeystoneOpenIdcEnable", True, "KeystoneOpenIdcProviderMetadataUrl KeystoneOpenIdcClientId"),
    ("BarbicanPkcs11CryptoGlobalDefault", True, "BarbicanPkcs11CryptoLibraryPath"),
)

SETTINGS_DISAGREE = Rule(
    "settings-disagree",
    "warning",
    """Two settings of one service do not fit: a default of Ironic is not among what is enabled, a
    switch lacks what it needs, Keystone's methods do not suit OpenID Connect, or Octavia's pool
    lies outside its subnet. Or a connector names
    no SSL profile, or no time server is left. It is an error where Puppet or Neutron is
    sure to stop.""",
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
            _ironic_defaults,
            _unset,
            _openid,
            _amphora_subnet,
            _ssl_profiles,
            _time_sources,
        ):
            yield from find(overcloud)


def _in_use(overcloud: Overcloud, *names: str) -> list[Value]:
    """None unless all are read, and the site has had a say in one."""
    values = [overcloud.parameter(name) for name in names]
    are_read = all(name in overcloud.parameter_names.active for name in names)
    is_chosen = any(not each.stock for each in values)
    return values if are_read and is_chosen and all(map(is_literal, values)) else []


def _has_hiera(overcloud: Overcloud, *parts: str) -> bool:
    return any(all(p in key for p in parts) for role in overcloud.roles for key in role.hiera)


def _ironic_defaults(overcloud: Overcloud) -> Iterator[Problem]:
    for kind in ("Boot", "Deploy", "Inspect", "Network", "Rescue"):
        match _in_use(overcloud, f"IronicDefault{kind}Interface", f"IronicEnabled{kind}Interfaces"):
            case [one, many] if one.value and not _has_hiera(overcloud, "ironic::", "interface"):
                if one.value not in [word.value for word in many.words()]:
                    message = f"{many.name} lacks {bare(str(one.value))}, the {one.name}."
                    yield at_value(blamed(many, one), message, "Add it, or Ironic does not start.")


def _unset(overcloud: Overcloud) -> Iterator[Problem]:
    for name, state, needed in _NEEDED if is_all_read(overcloud) else ():
        switch, *others = _in_use(overcloud, name, *needed.split()) or [overcloud.parameter(name)]
        withheld = overcloud.deployment.may_be_withheld
        absent = [each.name for each in others if not each.value and not withheld(each.name)]
        if absent and switch.value is state:
            message = f"{name} is {str(state).lower()}, which needs {absent[0]}."
            yield at_value(blamed(switch, *others), message, "Set that too.")


def _openid(overcloud: Overcloud) -> Iterator[Problem]:
    match _in_use(overcloud, "KeystoneOpenIdcEnable", "KeystoneAuthMethods"):
        case [switch, methods] if switch.value is True and not _has_hiera(overcloud, "::methods"):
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
    match _in_use(overcloud, *(f"OctaviaControlSubnet{part}" for part in parts)):
        case [subnet, *addresses] if whole := subnet.range:
            outside = [e for e in addresses if e.address and e.address not in whole]
            if outside:
                message = f"{outside[0].name} is outside {subnet.name}, so Neutron refuses it."
                fix = "Set the subnet, its gateway and both ends of its pool together."
                yield at_value(blamed(outside[0], subnet), message, fix, "error")


def _ssl_profiles(overcloud: Overcloud) -> Iterator[Problem]:
    match _in_use(overcloud, "MetricsQdrConnectors", "MetricsQdrSSLProfiles"):
        case [connectors, profiles]:
            names = [str(each.part("name").value) for each in profiles.items()]
            for named in (each.part("sslProfile") for each in connectors.items()):
                if named.value and str(named.value) not in names:
                    message = f"{profiles.name} has no profile {bare(str(named.value))}."
                    yield at_value(named, message, "Add it, or the router does not connect.")


def _time_sources(overcloud: Overcloud) -> Iterator[Problem]:
    match _in_use(overcloud, "NtpServer"):
        case [servers] if not servers.words() and not overcloud.parameter("NtpPool").words():
            if not servers.generated:
                message = "The nodes get no time server, so their clocks are never in step."
                yield at_value(servers, message, "Name one in NtpServer, or a pool in NtpPool.")
