"""RhsmVars, as the Ansible role redhat-subscription reads it. No message quotes a login."""

import re
from collections.abc import Iterator

from composer.base.rule import Rule
from composer.base.wording import did_you_mean, nearest
from composer.checks.blame import at_key, at_value, bare
from composer.checks.features.forms import one_of, text
from composer.checks.features.reading import is_all_read, on_each_role
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import is_literal
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.roles import Role
from composer.overcloud.value import Value
from composer.templates.releases.columns import RED_HAT

_VARIABLES = """activation_key auto_attach_interval autosubscribe baseurl ca_cert_dir
    cert_check_interval consumer_cert_dir consumer_hostname disable_container_check
    entitlement_cert_dir force_register full_refresh_on_yum insecure logging manage_repos method
    org_id password plugin_conf_dir plugin_dir pool_ids product_cert_dir release repo_ca_cert
    report_package_profile repos repos_purge repos_state rhsm_port rhsm_proxy_hostname
    rhsm_proxy_password rhsm_proxy_port rhsm_proxy_proto rhsm_proxy_user satellite_url
    server_hostname server_prefix simplified_content_access ssl_verify_depth state username
    yum_plugins"""
_FORMS = {
    "rhsm_method": one_of("portal satellite"),
    "rhsm_state": one_of("present absent"),
    "rhsm_satellite_url": text(r"https?://\S+", "a URL", "https://satellite.example.org"),
    "rhsm_rhsm_proxy_hostname": text(r"[^/]+", "a host's name alone", "proxy.example.org"),
}
# Each of the first needs the second.
_PAIRS = (
    ("rhsm_activation_key", "rhsm_org_id"),
    ("rhsm_username", "rhsm_password"),
    ("rhsm_rhsm_proxy_hostname", "rhsm_rhsm_proxy_port"),
)

SUBSCRIPTION = Rule(
    "subscription",
    "warning",
    """`RhsmVars` has a variable that the role `redhat-subscription` does not read, lacks one that
    another needs, or names the repositories of another release. A role's own `RhsmVars` replaces
    the whole of the shared one. A value that stops Ansible is an error.""",
    """
      $ compose-env check --release 16.2 -e /usr/share/openstack-tripleo-heat-templates/environments/rhsm.yaml -e site.yaml
      # site.yaml
      parameter_defaults:
        RhsmVars:
          rhsm_activation_key: overcloud
    -     rhsm_orgid: example
    +     rhsm_org_id: example
    """,  # noqa: E501
)


@checks(SUBSCRIPTION)
def wrong_subscriptions(overcloud: Overcloud) -> Iterator[Problem]:
    return on_each_role(overcloud, _subscription)


def _subscription(overcloud: Overcloud, role: Role) -> Iterator[Problem]:
    given = role.parameter("RhsmVars")
    if "Rhsm" not in role.running or given.stock:
        return
    strays = list(_strays(given))
    yield from strays
    for name, form in _FORMS.items():
        yield from (each._replace(severity="error") for each in form(given.part(name)))
    if is_all_read(overcloud) and not strays:
        yield from _lacking(overcloud, given)
    for repository in given.part("rhsm_repos").words():
        named = re.search(r"openstack-(1[3-7])(\.[0-9])?-", repository.value)
        if named and is_literal(repository) and _is_other(overcloud, named[1], named[2]):
            message = f"{bare(repository.value)} is not a repository of {overcloud.release.label}."
            fix = "Use those of the release that you deploy."
            yield at_value(repository, message, fix, "warning")


def _is_other(overcloud: Overcloud, major: str, minor: str | None) -> bool:
    release = overcloud.release
    is_exact = minor and "." in (release.red_hat or "")
    return f"{major}{minor}" != release.red_hat if is_exact else RED_HAT[major] != release.name


def _strays(given: Value) -> Iterator[Problem]:
    known = [f"rhsm_{name}" for name in _VARIABLES.split()]
    for key, value in given.entries():
        # Other names may be the site's own variables, which a value then uses.
        is_meant = key.startswith("rhsm") or nearest(f"rhsm_{key}", known, 0.9)
        is_read = key in known or key in str(list(given.value.values()))
        if is_meant and not is_read and re.fullmatch(r"[\w-]+", key):
            fix = did_you_mean(key, known, "Remove it.")
            yield at_key(value, f"Nothing reads {bare(key)} in RhsmVars.", fix, "warning")


def _lacking(overcloud: Overcloud, given: Value) -> Iterator[Problem]:
    def has(name: str, variables: Value = given) -> bool:
        return variables.part(name).value is not None

    for name, needed in _PAIRS:
        if has(name) and not has(needed):
            yield at_key(given.part(name), f"{name} needs {needed}.", "Add it.", "warning")
    method = given.part("rhsm_method")
    if method.value == "satellite" and not has("rhsm_satellite_url") and not has("rhsm_baseurl"):
        message = "rhsm_method is satellite, but nothing says where that is."
        yield at_value(method, message, "Add rhsm_satellite_url.", "warning")
    if has("rhsm_satellite_url") and method.value in (None, "portal"):
        message = "rhsm_satellite_url has no effect unless rhsm_method is satellite."
        yield at_key(given.part("rhsm_satellite_url"), message, "Set that.", "warning")
    logins = ("rhsm_activation_key", "rhsm_username")
    shared = overcloud.parameter("RhsmVars")
    if not any(map(has, logins)) and any(has(name, shared) for name in logins):
        message = "This replaces the shared RhsmVars, so the role has nothing to register with."
        yield at_key(given, message, "Repeat the key or the login here.", "warning")
