"""Settings that do nothing, or stop the deploy, without another setting or a service."""

import re
from collections.abc import Iterator

from composer.base.findings import Severity
from composer.base.record import Record
from composer.base.wording import listed
from composer.checks.blame import at_key, at_value, blamed
from composer.checks.features.agreements import SETTINGS_DISAGREE
from composer.checks.features.reading import (
    if_unset,
    in_use,
    is_all_read,
    with_role_values,
)
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value


class _Need(Record):
    parameter: str
    # Spaces separate what is all needed, and bars what will each do.
    needed: str
    # The value under which the need holds. None stands for any that is not empty.
    state: object = None
    severity: Severity = "warning"
    # A part of the hiera keys that may meet the need instead.
    hiera: str | None = None


ARRAY_ADDRESS = r"(Cinder\w+)(SanIp|ServerHostname)"
_PKCS11, _OPENID = "BarbicanPkcs11Crypto", "KeystoneOpenIdc"
_SETTINGS = (
    _Need(
        f"{_PKCS11}GlobalDefault",
        f"{_PKCS11}LibraryPath {_PKCS11}Login {_PKCS11}MKEKLabel {_PKCS11}HMACLabel",
        hiera="p11_crypto",
    ),
    _Need("CinderBackupBackend", "CinderBackupNfsShare", "nfs", hiera="backup_share"),
    _Need("CinderBackupBackend", "CinderBackupS3EndpointUrl", "s3", hiera="backup_s3"),
    _Need("CinderNetappLogin", "CinderNetappVserver|CinderNetappMultiConfig", hiera="vserver"),
    _Need("EnableInstanceHA", "EnableFencing", hiera="fencing"),
    _Need("GlanceImageCacheMaxSize", "GlanceCacheEnabled"),
    _Need("KeystoneLockoutDuration", "KeystoneLockoutFailureAttempts", hiera="lockout"),
    _Need(f"{_OPENID}Enable", f"KeystoneFederationEnable {_OPENID}IdpName"),
    _Need(f"{_OPENID}Enable", f"{_OPENID}ProviderMetadataUrl {_OPENID}ClientId"),
    _Need(f"{_OPENID}EnableOAuth", f"{_OPENID}IntrospectionEndpoint", hiera="openidc_verify"),
    _Need("LVMFilterAllowlist", "LVMFilterEnabled"),
    _Need("MultipathdCustomConfigFile", "MultipathdEnable"),
    _Need(
        "NeutronEnableMetadataNetwork",
        "NeutronEnableIsolatedMetadata|NeutronEnableForceMetadata",
        severity="error",
        hiera="dhcp::enable_",
    ),
    _Need(
        "NovaSchedulerPlacementAggregateRequiredForTenants",
        "NovaSchedulerLimitTenantsToPlacementAggregate",
    ),
    _Need("OctaviaGenerateCerts", "OctaviaCaCert OctaviaCaKey OctaviaClientCert", state=False),
)
_SERVICES = (
    _Need("CeilometerQdrPublishEvents", "MetricsQdr"),
    _Need("CeilometerQdrPublishMetrics", "MetricsQdr"),
    _Need("CinderVolumeCluster", "Etcd", severity="error", hiera="etcd_enabled"),
    _Need("EnableInstanceHA", "ComputeInstanceHA PacemakerRemote"),
    _Need("NovaEnableVTPM", "BarbicanApi", hiera="key_manager"),
    _Need("VerifyGlanceSignatures", "BarbicanApi", hiera="key_manager"),
)


@checks(SETTINGS_DISAGREE)
def unmet_needs(overcloud: Overcloud) -> Iterator[Problem]:
    if overcloud.deployment.complete and is_all_read(overcloud):
        for find in (_settings, _services, _secret_stores, _arrays, _lone_databases):
            yield from find(overcloud)


def _switch(overcloud: Overcloud, need: _Need) -> Value | None:
    """The value that gives rise to the need."""
    if need.parameter not in overcloud.parameter_names.active:
        return None
    if need.hiera and overcloud.has_hiera(need.hiera):
        return None
    if need.state is None:
        return next(iter(with_role_values(overcloud, need.parameter)), None)
    given = overcloud.parameter(need.parameter)
    return given if given.value == need.state else None


def _settings(overcloud: Overcloud) -> Iterator[Problem]:
    def may_be_set(name: str) -> bool:
        is_read = name in overcloud.parameter_names.active
        is_set = overcloud.parameter(name).value or with_role_values(overcloud, name)
        return bool(is_set or not is_read or overcloud.deployment.may_be_withheld(name))

    for need in _SETTINGS:
        if (switch := _switch(overcloud, need)) is None or not switch.known:
            continue
        groups = [each.split("|") for each in need.needed.split()]
        place = blamed(switch, *(overcloud.parameter(name) for each in groups for name in each))
        absent = [names for names in groups if not any(map(may_be_set, names))]
        if absent and not place.stock:
            is_plain = need.state is not None or switch.value is True
            state = str(switch.value).lower() if is_plain else "set"
            message = f"{need.parameter} is {state}, which needs {listed(absent[0], 'or')}."
            yield at_value(place, message, "Set that too.", if_unset(overcloud, need.severity))


def _services(overcloud: Overcloud) -> Iterator[Problem]:
    for need in _SERVICES:
        absent = [name for name in need.needed.split() if name not in overcloud.running]
        # An edge stack has no Keystone, and uses the central stack's Barbican.
        is_central = absent == ["BarbicanApi"] and "Keystone" not in overcloud.running
        switch = _switch(overcloud, need) if absent and not is_central else None
        if switch and switch.known and not switch.stock:
            message = f"{need.parameter} needs {absent[0]}, which no role with nodes runs."
            fix = "Turn that service on, and list it in a role."
            yield at_value(switch, message, fix, if_unset(overcloud, need.severity))


def _secret_stores(overcloud: Overcloud) -> Iterator[Problem]:
    active = overcloud.parameter_names.active
    names = [
        name for name in active if name.startswith("Barbican") and name.endswith("GlobalDefault")
    ]
    switches = in_use(overcloud, *names)
    chosen = [each for each in switches if each.value is True]
    if switches and len(chosen) != 1 and not overcloud.has_hiera("global_default"):
        message = f"Barbican needs one default secret store, and has {len(chosen) or 'none'}."
        fix = f"Make {'only ' if chosen else ''}{listed(sorted(names), 'or')} true."
        yield at_value(blamed(*chosen, *switches), message, fix)


def _arrays(overcloud: Overcloud) -> Iterator[Problem]:
    """Each maker's parameters share a prefix, and the array's address is empty by default."""
    active = overcloud.parameter_names.active
    for name in active:
        found = re.fullmatch(ARRAY_ADDRESS, name)
        if not found or overcloud.parameter(name).value or overcloud.has_hiera("cinder::backend"):
            continue
        others = (overcloud.parameter(each) for each in active if each.startswith(found[1]))
        given = [each for each in others if each.value and not each.stock]
        is_elsewhere = overcloud.deployment.may_be_withheld(f"{found[1]}Password") or any(
            each.name.endswith("MultiConfig") for each in given
        )
        if given and not is_elsewhere and overcloud.parameter(name).known:
            yield at_key(given[0], f"This back end has no address, as {name} is empty.", "Set it.")


def _lone_databases(overcloud: Overcloud) -> Iterator[Problem]:
    if "Pacemaker" in overcloud.running or not overcloud.deployment.command.deploys:
        return
    for role in (each for each in overcloud.roles if each.count > 1 and "MySQL" in each.running):
        message = f"Without Pacemaker, each node of {role.name} gets a database of its own."
        fix = "Add environments/docker-ha.yaml, or give Red Hat's version to --release."
        yield at_value(overcloud.parameter(f"{role.name}Count"), message, fix)
