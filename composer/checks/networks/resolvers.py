"""Name servers, time servers and domains, which Heat passes on as any text."""

from collections.abc import Iterator

from composer.base.addresses import is_dns_name
from composer.base.rule import Rule
from composer.checks.blame import at_value, bare
from composer.checks.parameters.texts import PASTED_TEXT
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value

# Each list of addresses, and what takes nothing else.
_NAME_SERVERS = {
    "DnsServers": "resolv.conf",
    "NeutronDhcpAgentDnsmasqDnsServers": "dnsmasq",
    "OVNDnsServers": "OVN's DHCP",
}

NAME_SERVICE = Rule(
    "name-service",
    "error",
    """A name server is no address, or a time server or a domain is no DNS name. Often a space
    stands where a comma should. It is a warning if `CloudDomain` is not the
    `overcloud_domain_name` of `--undercloud-conf`, which Nova gives the nodes.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   DnsServers: [ns.example.org]
    +   DnsServers: [192.0.2.53]
    """,
)


def _written(overcloud: Overcloud, name: str) -> list[Value]:
    given = overcloud.parameter(name)
    is_read = overcloud.parameters.declarations(name) and given.known and not given.stock
    return given.words() if is_read else []


def _is_pasted(given: Value) -> bool:
    """pasted-text knows placeholders, curly quotes and quoted lists better."""
    return any(not w.value.isascii() or {*w.value} & {"<", "["} for w in given.words())


@checks(NAME_SERVICE, supersedes=PASTED_TEXT)
def name_servers(overcloud: Overcloud) -> Iterator[Problem]:
    for name, reader in _NAME_SERVERS.items():
        for word in _written(overcloud, name):
            # dnsmasq takes a port after #, and a server for one domain after a slash.
            is_special = reader == "dnsmasq" and any(mark in word.value for mark in "#/@")
            if word.address is None and not is_special:
                message = f"{word.shown} is not an IP address, and {reader} takes nothing else."
                yield at_value(word, message, "List each server's address, with commas between.")


@checks(NAME_SERVICE)
def time_servers(overcloud: Overcloud) -> Iterator[Problem]:
    names = (n for n in ("NtpServer", "NtpPool") if not _is_pasted(overcloud.parameter(n)))
    for word in (each for name in names for each in _written(overcloud, name)):
        host, *options = word.value.split()
        # What follows a server goes into the daemon's file as its options.
        if not _is_host(word._replace(value=host)) or any("." in each for each in options):
            message = f"{word.shown} is not one host, so the nodes cannot set their clocks by it."
            yield at_value(word, message, "List each name or address, with commas between.")


def _is_host(given: Value) -> bool:
    return given.address is not None or _is_domain(given.value.replace("_", "-"))


def _is_domain(text: str) -> bool:
    return is_dns_name(text.lower().removesuffix("."))


@checks(NAME_SERVICE)
def domains(overcloud: Overcloud) -> Iterator[Problem]:
    undercloud = overcloud.deployment.control_plane
    for name in ("CloudDomain", "NeutronDnsDomain"):
        given = overcloud.parameter(name)
        if given.stock or not given.known or not isinstance(given.value, str):
            continue
        if not given.value or _is_pasted(given):
            continue
        if not _is_domain(given.value):
            message = f"{given.shown} is not a DNS domain, so no name that ends in it is valid."
            fix = "Write it like example.org, with letters, digits and hyphens."
            is_fatal = name == "CloudDomain" and "_" not in given.value
            yield at_value(given, message, fix, None if is_fatal else "warning")
        elif name == "CloudDomain" and undercloud and not overcloud.has_deployed_servers:
            theirs = undercloud.domain.lower().removesuffix(".")
            if theirs != given.value.lower().removesuffix("."):
                message = f"The undercloud names the nodes under {bare(theirs)}, not {given.shown}."
                yield at_value(given, message, "Make it equal overcloud_domain_name.", "warning")
