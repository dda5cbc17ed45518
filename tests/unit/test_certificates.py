"""The public certificate against its key, its authority and the endpoints."""

import ipaddress
import json
import ssl
from base64 import b64encode
from datetime import datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from composer.overcloud.pem import form_fault, normalised
from tests.unit.deployments import check, stock

PEM = serialization.Encoding.PEM
KEYS = {name: ec.generate_private_key(ec.SECP256R1()) for name in ("root", "between", "server")}


def certificate(subject, issuer, until=9999, critical=False):
    names = [x509.Name.from_rfc4514_string(f"CN={each}") for each in (issuer, subject)]
    dates = (datetime(2000, 1, 1), datetime(until, 1, 1))
    covered = [x509.DNSName("*.example.org"), x509.IPAddress(ipaddress.ip_address("10.0.0.5"))]
    builder = x509.CertificateBuilder(*names, KEYS[subject].public_key(), 1, *dates)
    builder = builder.add_extension(x509.SubjectAlternativeName(covered), critical)
    return builder.sign(KEYS[issuer], hashes.SHA256()).public_bytes(PEM).decode()


def loosely_encoded(subject, issuer):
    """With `critical: false` written out, as certmonger does and DER forbids."""
    strict = ssl.PEM_cert_to_DER_cert(certificate(subject, issuer, critical=True))
    return ssl.DER_cert_to_PEM_cert(strict.replace(b"\x01\x01\xff\x04", b"\x01\x01\x00\x04"))


def key(name, encryption=None):
    form = serialization.PrivateFormat.TraditionalOpenSSL
    return KEYS[name].private_bytes(PEM, form, encryption or serialization.NoEncryption()).decode()


SERVED, BETWEEN = certificate("server", "between"), certificate("between", "root")
SOUND = {
    "CloudName": "cloud.example.org",
    "SSLCertificate": SERVED,
    "SSLIntermediateCertificate": BETWEEN,
    "SSLRootCertificate": certificate("root", "root"),
    "SSLKey": key("server"),
}


def faults(folder, by="dns", **changes):
    endpoints = stock(f"environments/ssl/tls-endpoints-public-{by}.yaml")
    found = check(folder, endpoints, json.dumps({"parameter_defaults": {**SOUND, **changes}}))
    return [f"{f.severity}: {f.message}" for f in found if "certificate" in f.rule]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"SSLRootCertificate": "", "CAMap": {"ours": {"content": SOUND["SSLRootCertificate"]}}},
        {"SSLCertificate": SERVED.replace("\n", "\r\n")},
        {"SSLCertificate": "\ufeff" + SERVED.replace("\n", "\xa0\n")},
        {"SSLCertificate": f"Bag Attributes\n  friendlyName: cloud\n{SERVED}"},
        {"SSLCertificate": SERVED + BETWEEN, "SSLIntermediateCertificate": ""},
        {"SSLCertificate": SERVED + key("server"), "SSLKey": ""},
        {"SSLIntermediateCertificate": loosely_encoded("between", "root")},
        {"CAMap": {"undercloud": {"content": loosely_encoded("root", "root")}}},
    ],
)
def test_the_forms_that_people_paste_are_clean(tmp_path, changes):
    assert faults(tmp_path, **changes) == []


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("SSLCertificate", "not a certificate", "error: SSLCertificate holds no certificate in"),
        ("SSLCertificate", SERVED.replace("\n", " "), "error: SSLCertificate has its lines fo"),
        ("SSLKey", {"get_file": "a.key"}, "error: SSLKey is a get_file, which works only in a"),
        ("SSLKey", "\ufeff" + key("server"), "error: SSLKey has a byte-order mark before its"),
        ("SSLCertificate", SERVED[:40] + SERVED[60:], "error: SSLCertificate holds a certificate"),
        ("SSLCertificate", BETWEEN + SERVED[:40] + SERVED[60:], "error: SSLCertificate holds a c"),
        ("SSLCertificate", loosely_encoded("server", "root"), "warning: SSLCertificate was not ex"),
        ("SSLCertificate", certificate("server", "root", 2001), "warning: The certificate in"),
        ("CAMap", {"ours": BETWEEN}, "warning: CAMap has an entry that is not a map of `content`"),
        ("CAMap", {"ours": {"contents": BETWEEN}}, "warning: CAMap has an entry that is not a"),
        ("SSLKey", "not a key", "error: SSLKey holds no private key in PEM form."),
        ("SSLKey", key("root"), "error: SSLKey is not the key of the first certificate"),
        (
            "SSLKey",
            key("server", serialization.BestAvailableEncryption(b"x")),
            "error: SSLKey is en",
        ),
        ("SSLIntermediateCertificate", "", "warning: SSLCertificate does not chain"),
        ("CloudName", "a.b.example.org", "error: The public endpoints are at a.b.example.org,"),
    ],
    ids=lambda value: str(value)[:20] if "-----" not in str(value) else "pem",
)
def test_each_fault_gives_one_finding(tmp_path, name, value, expected):
    assert [each[: len(expected)] for each in faults(tmp_path, **{name: value})] == [expected]


def with_third_line(start="", end=""):
    first, second, third, rest = SERVED.split("\n", 3)
    return "\n".join((first, second, start + third + end, rest))


# What `haproxy -c` takes and refuses, with OpenSSL 3.0.
@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (SERVED.replace("\n", " \t\r\n"), None),
        (with_third_line(start="  ", end="\u200b"), None),
        (f"# the-BEGIN line follows\n{SERVED}and some more", None),
        (f"{SERVED}\ufeff{BETWEEN}".replace("\n", "\r\n"), None),
        (SERVED.replace("\n", "\n\n", 1), None),
        (f" {SERVED}", "has a BEGIN or END line that is indented"),
        (f"\xa0{SERVED}", "has a BEGIN or END line that is indented"),
        (f"\n\ufeff{SERVED}", "has a byte-order mark before its BEGIN line"),
        (with_third_line(start="  \n"), "has a blank line inside the certificate"),
        (SERVED.replace("\n", "\r"), "has lines that end in a carriage return alone"),
        (SERVED.replace("\n", "\\n"), "has \\n written out, in the place of line breaks"),
        (SERVED[1:], "has a BEGIN or END line that is incomplete, or joined to other text"),
        (
            b64encode(SERVED.encode()).decode(),
            "holds PEM text that was encoded once more, with base64",
        ),
        (SERVED.replace("CATE-", "CATE REQUEST-"), "holds a request for a certificate"),
        ("/home/stack/cloud.pem", "holds the path of a file, and not its text"),
    ],
    ids=lambda value: "pem" if len(value or "") > 99 else None,
)
def test_each_form_is_taken_or_its_cause_is_named(text, fault):
    assert form_fault(normalised(text, starts_file=True), "certificate") == fault


def test_neither_text_is_pem(tmp_path):
    assert faults(tmp_path, SSLCertificate="not a certificate", SSLKey="not a key") == [
        "error: SSLCertificate holds no certificate in PEM form.",
        "error: SSLKey holds no private key in PEM form.",
    ]


@pytest.mark.parametrize(("address", "count"), [("10.0.0.5", 0), ("10.0.0.6", 1)])
def test_endpoints_by_address_need_that_address(tmp_path, address, count):
    assert len(faults(tmp_path, "ip", PublicVirtualFixedIPs=[{"ip_address": address}])) == count
