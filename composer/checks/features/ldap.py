"""Keystone's LDAP domains, whose options Puppet takes as the parameters of a defined type."""

from collections.abc import Iterator, Mapping

from composer.base.rule import Rule
from composer.base.wording import did_you_mean, listed
from composer.checks.blame import at_key, at_value, bare
from composer.checks.features.indented import is_parameter
from composer.checks.features.reading import is_all_read, names_an_option
from composer.checks.rule import Problem, checks
from composer.overcloud.cpus import is_literal
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
lazy from composer.templates.puppet import IDLE, PuppetModule

_CHOICES = {"query_scope": ("one", "sub"), "tls_req_cert": ("demand", "never", "allow")}

LDAP_OPTION = Rule(
    "ldap-option",
    "error",
    """A domain in `KeystoneLDAPBackendConfigs` has an option that the release's
    `keystone::ldap_backend` lacks, so Puppet stops, or a value that Keystone refuses. It is a
    warning where the option has no effect, or `KeystoneLDAPDomainEnable` is off.""",
    """
      $ compose-env check --release wallaby -e site.yaml
      # site.yaml
      parameter_defaults:
        KeystoneLDAPDomainEnable: true
        KeystoneLDAPBackendConfigs:
          corp:
            url: ldaps://ldap.example.org
    -       user_allow_create: false
    """,
)


@checks(LDAP_OPTION)
def wrong_ldap_options(overcloud: Overcloud) -> Iterator[Problem]:
    domains, enabled = (
        overcloud.parameter(f"KeystoneLDAP{n}") for n in ("BackendConfigs", "DomainEnable")
    )
    if not domains.entries() or "Keystone" not in overcloud.running:
        return
    if not enabled.value and enabled.stock and is_all_read(overcloud):
        message = "The LDAP domains are not set up, as KeystoneLDAPDomainEnable is off."
        yield at_key(domains, message, "Set it to true.", "warning")
        return
    options = PuppetModule("keystone", overcloud.release).defined_types["keystone::ldap_backend"]
    for name, domain in domains.entries():
        if isinstance(domain.value, dict):
            found = (*_options(overcloud, domain, options), *_values(domain), *_url(domain))
            yield from (
                each if enabled.value else each._replace(severity="warning") for each in found
            )
        elif not is_parameter(overcloud, name):
            message = f"{bare(name)} stands where the name of an LDAP domain belongs."
            yield at_key(domain, message, "Put each domain's options under its name.")
            return


def _options(overcloud: Overcloud, domain: Value, known: Mapping[str, str]) -> Iterator[Problem]:
    label = overcloud.release.label
    for key, value in domain.entries():
        if key not in known and not is_parameter(overcloud, key):
            message = (
                f"keystone::ldap_backend has no option {bare(key)} in {label}, so Puppet stops."
            )
            close = [name for name in known if abs(len(name) - len(key)) <= 3]
            yield at_key(value, message, did_you_mean(key, close, "Remove it."))
        elif known.get(key) == IDLE:
            yield at_key(value, f"{key} has no effect in {label}.", "Remove it.", "warning")


def _values(domain: Value) -> Iterator[Problem]:
    for key, choices in _CHOICES.items():
        given = domain.part(key)
        if given.value and given.value not in choices and is_literal(given):
            yield at_value(
                given, f"Keystone has no {key} {given.shown}.", f"Use {listed(choices, 'or')}."
            )
    for given in map(domain.part, ("user_filter", "group_filter")):
        written = str(given.value).strip()
        is_whole = written[:1] + written[-1:] == "()" and written.count("(") == written.count(")")
        if given.value and not is_whole and is_literal(given):
            message = f"Keystone joins {given.inside[-1]} to its own, so it must be in brackets."
            yield at_value(given, message, "Write it like (memberOf=...).", "warning")
    for given in map(domain.part, ("suffix", "user_tree_dn", "group_tree_dn")):
        if given.value and "=" not in str(given.value) and is_literal(given):
            message = f"{given.inside[-1]} is no distinguished name, so the search finds no one."
            yield at_value(given, message, "Write it like ou=people,dc=example,dc=org.", "warning")
    password = domain.part("password")
    if is_literal(password) and names_an_option(str(password.value)):
        message = "Keystone takes what follows a $ in this password for the name of an option."
        yield at_key(password, message, "Write $$ for each $.", "warning")


def _url(domain: Value) -> Iterator[Problem]:
    url = domain.part("url")
    if not isinstance(url.value, str) or not is_literal(url):
        return
    if "://" not in url.value:
        yield at_value(url, "The LDAP url has no scheme.", "Start it with ldap:// or ldaps://.")
    elif url.value.startswith("ldaps") and str(domain.part("use_tls").value).lower() == "true":
        message = "Keystone refuses use_tls, which means StartTLS, with an ldaps:// url."
        yield at_value(domain.part("use_tls"), message, "Set it to false, or use ldap://.")
