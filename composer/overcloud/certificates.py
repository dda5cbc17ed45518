"""The public endpoints' certificate and the authorities that the nodes trust. Slow to import."""

import contextlib
import warnings
lazy import ssl

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.types import PublicKeyTypes
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from composer.base.addresses import parse_address
from composer.base.record import Record
from composer.overcloud import pem
from composer.overcloud.overcloud import Overcloud
from composer.overcloud.value import Value


class CertificateBundle(Record):
    written: Value
    certificates: tuple[x509.Certificate, ...] = ()
    # Completes "<parameter> ...".
    fault: str | None = None
    # Whether it is in a form that OpenSSL takes and `cryptography` does not.
    is_opaque: bool = False


def _text(given: Value) -> str:
    if not (given.value and given.known) or given.stock:
        return ""
    # These two follow the certificate, in the one file that HAProxy gets.
    follows = given.name in ("SSLIntermediateCertificate", "SSLKey")
    return pem.normalised(str(given.value), starts_file=not follows)


def _bundle(given: Value) -> CertificateBundle:
    text = _text(given)
    if not text or "BEGIN TRUSTED CERTIFICATE" in text:
        return CertificateBundle(given, is_opaque=bool(text))
    if fault := pem.form_fault(text, "certificate"):
        return CertificateBundle(given, fault=fault)
    try:
        # The library warns of oddities that OpenSSL accepts, such as a serial number of 0.
        with warnings.catch_warnings(action="ignore"):
            return CertificateBundle(given, tuple(x509.load_pem_x509_certificates(text.encode())))
    except ValueError, x509.InvalidVersion:
        if _openssl_reads(text):
            return CertificateBundle(given, is_opaque=True)
        return CertificateBundle(given, fault="holds a certificate that is damaged or cut short")


def _openssl_reads(text: str) -> bool:
    """It takes loose encodings, such as that of certmonger's authority on an undercloud."""
    try:
        plain = text.encode("ascii", "replace").decode()
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=plain)
    except ssl.SSLError:
        return False
    return True


def _authority(entry: Value) -> CertificateBundle:
    """Puppet passes the keys of an entry to a type whose only parameter is `content`."""
    if entry.known and [key for key, _ in entry.entries()] != ["content"]:
        return CertificateBundle(entry, fault="has an entry that is not a map of `content` alone")
    return _bundle(entry.part("content"))


def _signed(certificate: x509.Certificate, issuer: x509.Certificate) -> bool:
    if certificate.issuer != issuer.subject:
        return False
    try:
        # Where the library no longer has the algorithm, the names decide.
        with contextlib.suppress(ValueError, TypeError, UnsupportedAlgorithm):
            certificate.verify_directly_issued_by(issuer)
    except InvalidSignature:
        return False
    return True


class PublicTls:
    def __init__(self, overcloud: Overcloud) -> None:
        self.served = _bundle(overcloud.parameter("SSLCertificate"))
        self.root = _bundle(overcloud.parameter("SSLRootCertificate"))
        between = _bundle(overcloud.parameter("SSLIntermediateCertificate"))
        mapped = [_authority(each) for _, each in overcloud.parameter("CAMap").entries()]
        self.bundles = [self.served, between, self.root, *mapped]
        self.authorities = [each for bundle in (self.root, *mapped) for each in bundle.certificates]
        self.key_written = overcloud.parameter("SSLKey")
        self._sent = [*self.served.certificates, *between.certificates]

    @property
    def key(self) -> tuple[PublicKeyTypes | None, str | None]:
        """The public half of the private key, or else what is wrong with it."""
        # HAProxy gets one file, so the key may be pasted after the certificate.
        is_inside = "PRIVATE KEY-" in _text(self.served.written)
        text = _text(self.served.written if is_inside else self.key_written)
        if not self.key_written.known:
            return None, None
        if fault := pem.form_fault(text, "private key"):
            return None, fault
        try:
            key = load_pem_private_key(text.encode(), None, unsafe_skip_rsa_key_validation=True)
        except TypeError:
            return None, "is encrypted, and HAProxy is given no passphrase"
        except ValueError:
            return None, "holds a key that is damaged or cut short"
        except UnsupportedAlgorithm:
            return None, None
        return key.public_key(), None

    @property
    def _chain(self) -> list[x509.Certificate]:
        chain = self._sent[:1]
        for link in chain:
            chain += [each for each in self._sent if each not in chain and _signed(link, each)]
        return chain

    @property
    def is_trusted(self) -> bool:
        pairs = ((link, each) for link in self._chain for each in self.authorities)
        return any(link == each or _signed(link, each) for link, each in pairs)

    @property
    def ends_in_own_root(self) -> bool:
        """Whether the server's certificate is self-signed, or names one of the authorities."""
        issuer = self._sent[0].issuer
        return any(issuer == each.subject for each in (self._sent[0], *self.authorities))

    @property
    def names(self) -> list[str]:
        """The common name counts only where there are no alternative host names."""
        hosts, addresses = self._alternative_names
        common = self.served.certificates[0].subject.get_attributes_for_oid(
            x509.NameOID.COMMON_NAME
        )
        return list(dict.fromkeys((hosts or [str(each.value) for each in common]) + addresses))

    def lacks_address_entry(self, host: str) -> bool:
        """Newer clients look for an address among the alternative addresses alone."""
        address = parse_address(host)
        return bool(address) and address not in map(parse_address, self._alternative_names[1])

    @property
    def _alternative_names(self) -> tuple[list[str], list[str]]:
        server = self.served.certificates[0]
        with contextlib.suppress(x509.ExtensionNotFound, x509.DuplicateExtension, ValueError):
            others = server.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
            addresses = [str(each) for each in others.get_values_for_type(x509.IPAddress)]
            return others.get_values_for_type(x509.DNSName), addresses
        return [], []

    def covers(self, host: str) -> bool:
        if address := parse_address(host):
            return address in map(parse_address, self.names)
        host = host.lower().rstrip(".")
        return bool({host, f"*.{host.partition('.')[2]}"} & {name.lower() for name in self.names})
