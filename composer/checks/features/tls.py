"""The public certificate, its key and its authorities. No message quotes any of them."""

from collections.abc import Iterator
from datetime import UTC, datetime

from composer.base.addresses import parse_address
from composer.base.rule import Rule
from composer.base.wording import listed
from composer.checks.blame import at_key, bare
from composer.checks.features.reading import is_all_read
from composer.checks.rule import Problem, checks
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value
lazy from composer.overcloud.certificates import PublicTls

TLS_CERTIFICATE = Rule(
    "tls-certificate",
    "error",
    """A certificate or key is not PEM as OpenSSL reads it, the key is encrypted or belongs to
    another certificate, or the certificate does not cover the name or address of the public
    endpoints. HAProxy does not start, or every client refuses it. It is a warning where the
    certificate does not chain to the given authority, or the endpoints do not use it.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        CloudName: cloud.example.org
    -   SSLCertificate: /home/stack/cloud.pem
    """,
)

CERTIFICATE_DATES = Rule(
    "certificate-dates",
    "warning",
    """By this machine's clock a certificate has expired, or is not valid yet.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
        CloudName: cloud.example.org
    -   SSLRootCertificate: |
    -     -----BEGIN CERTIFICATE-----
    -     MIHQMIGDoAMCAQICAQEwBQYDK2VwMBIxEDAOBgNVBAMMB0V4YW1wbGUwHhcNMDAw
    -     MTAxMDAwMDAwWhcNMDEwMTAxMDAwMDAwWjASMRAwDgYDVQQDDAdFeGFtcGxlMCow
    -     BQYDK2VwAyEA1RSDjrVmRDfMOYP7Rhl5w25NMORrRaiKR1sw+lwvdxMwBQYDK2Vw
    -     A0EA7Z6vB2eDnB+vu7cscuGKWN69fBEFiajU81IsOfeFViM4a7HOjus1/Y5Tn3W9
    -     klEOKGNohBnH182TYbg/wyWxBg==
    -     -----END CERTIFICATE-----
    """,
)


def _has_certificates(overcloud: Overcloud) -> bool:
    names = ("SSLCertificate", "SSLIntermediateCertificate", "SSLRootCertificate", "CAMap")
    return any(each.value and not each.stock for each in map(overcloud.parameter, names))


@checks(TLS_CERTIFICATE)
def unusable_certificates(overcloud: Overcloud) -> Iterator[Problem]:
    if _has_certificates(overcloud):
        tls = PublicTls(overcloud)
        for bundle in tls.bundles:
            if bundle.fault:
                yield _unreadable(overcloud, bundle.written, bundle.fault)
        if tls.served.certificates or tls.served.fault:
            yield from _key(overcloud, tls)
        if tls.served.certificates:
            yield from _chain(overcloud, tls)
            yield from _endpoints(overcloud, tls)


def _unreadable(overcloud: Overcloud, given: Value, fault: str) -> Problem:
    fix = "Paste the whole PEM text after `|`, with every line indented alike."
    # A bad authority is skipped, and an unread file may replace a placeholder.
    is_fatal = given.name not in ("CAMap", "SSLRootCertificate") and overcloud.deployment.complete
    return at_key(given, f"{given.name} {fault}.", fix, None if is_fatal else "warning")


def _key(overcloud: Overcloud, tls: PublicTls) -> Iterator[Problem]:
    given, (key, fault) = tls.key_written, tls.key
    if given.stock and key is None:
        if is_all_read(overcloud) and not tls.served.fault:
            message = "SSLCertificate comes without its key, so HAProxy does not start."
            yield at_key(tls.served.written, message, "Set SSLKey.", "warning")
    elif fault:
        yield _unreadable(overcloud, given, fault)
    elif key and any(key != each.public_key() for each in tls.served.certificates[:1]):
        is_later = any(key == each.public_key() for each in tls.served.certificates)
        fix = (
            "Put the server's certificate first."
            if is_later
            else "Use the key that it was requested with."
        )
        yield at_key(
            given, "SSLKey is not the key of the first certificate in SSLCertificate.", fix
        )


def _chain(overcloud: Overcloud, tls: PublicTls) -> Iterator[Problem]:
    if (
        any(bundle.fault for bundle in tls.bundles)
        or tls.is_trusted
        or not overcloud.deployment.complete
    ):
        return
    # CAMap may well be for other servers, beside a certificate from a public authority.
    if tls.root.certificates or (tls.ends_in_own_root and tls.authorities):
        message = "SSLCertificate does not chain to an authority in SSLRootCertificate or CAMap."
        fix = (
            "Give the authority that signed it, and any between them in SSLIntermediateCertificate."
        )
        yield at_key(tls.served.written, message, fix, "warning")


def _endpoints(overcloud: Overcloud, tls: PublicTls) -> Iterator[Problem]:
    endpoint, served = overcloud.parameter("EndpointMap").part("KeystonePublic"), tls.served.written
    if endpoint.part("protocol").value != "https":
        if is_all_read(overcloud):
            message = "SSLCertificate is set, but the public endpoints are not https."
            fix = "Add environments/ssl/tls-endpoints-public-dns.yaml, or its -ip twin."
            yield at_key(served, message, fix, "warning")
        return
    host = endpoint.part("host")
    if host.value == "CLOUDNAME":
        host = overcloud.parameter("CloudName")
    elif host.value == "IP_ADDRESS":
        fixed = [vip.address for vip in overcloud.vips if vip.owner == "External"]
        if not fixed:
            if is_all_read(overcloud) and not any(map(parse_address, tls.names)):
                message = (
                    "The public endpoints go by address, but SSLCertificate covers only names."
                )
                yield at_key(served, message, "Use tls-endpoints-public-dns.yaml.", "warning")
            return
        host = fixed[0]
    if not isinstance(host.value, str) or not overcloud.is_certain(host):
        return
    if not tls.covers(host.value):
        covered = listed(map(bare, tls.names), most=4) or "no name"
        message = (
            f"The public endpoints are at {bare(host.value)}, but SSLCertificate covers {covered}."
        )
        fix = "Have it issued for that, or correct CloudName or PublicVirtualFixedIPs."
        yield at_key(served, message, fix, "warning" if host.stock else None)
    elif tls.lacks_address_entry(host.value):
        message = (
            f"SSLCertificate has {bare(host.value)} only as a name, which many clients refuse."
        )
        fix = "Have it issued with that address as an IP entry of subjectAltName."
        yield at_key(served, message, fix, "warning")


@checks(CERTIFICATE_DATES)
def outdated_certificates(overcloud: Overcloud) -> Iterator[Problem]:
    if _has_certificates(overcloud):
        now = datetime.now(UTC)
        for bundle in PublicTls(overcloud).bundles:
            # Lists of authorities often keep an old one beside its successor.
            spans = [
                (each.not_valid_before_utc, each.not_valid_after_utc)
                for each in bundle.certificates
            ]
            spans = spans[:1] if bundle.written.name == "SSLCertificate" else spans
            if spans and not any(start <= now <= end for start, end in spans):
                start, end = spans[0]
                state = f"expired on {end:%Y-%m-%d}" if end < now else f"starts on {start:%Y-%m-%d}"
                message = f"The certificate in {bundle.written.name} {state}."
                yield at_key(bundle.written, message, "Have a new one issued.")
