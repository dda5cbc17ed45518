"""What a name says of the text that stands under it."""

import enum
import functools
import os
import re

_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


class Trust(enum.IntEnum):
    """Each level shows what those before it do, and more."""

    # A password's name: only references to a value, and paths of the system.
    NONE = 0
    # A name that the templates never use: also numbers, addresses and the like.
    FORMS = 1
    # Also the words that the templates use.
    VOCABULARY = 2
    # It names or counts something: also any name that a person would choose.
    NAMES = 3
    # A description, or a field that is no free-form data: also sentences.
    PROSE = 4


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_SECRET_WORD = re.compile(
    r"pas+w|pass(phrase|code|key)|secret|token|authtok|credential|cookie|keyring|keytab|community"
    r"|licen[cs]e|^(pwd|creds?|salt|kek|pin|pincode|psk|otp|hmac|hash|sig|signature|seed|nonce|jwt"
    r"|bearer|authorization|dsn|webhook|createuser|identified|priv|privkey|pat|sas)$"
    r"|(?<!by)(?<!com)pass$|pwd?$|creds?$"
)
# A secret only as a name's last word: key_name and auth_url are none.
_SECRET_AS_HEAD = re.compile(r"keys?$|(?<!o)auth$|^(login|code|suffix|chap|phrase|md)$")
_COLLECTIONS = _set("password passwords secret secrets credentials creds")
# Common settings that only sound like secrets.
_HARMLESS = re.compile(
    r"pin set$|(public|pub|authorized|gpg|host) ?keys?$|^password authentication$|root login$"
    r"|(?<!hash )(?<!hash path )suffix$|(status|exit|return|country) code$|ssh auth$"
)
# These say nothing of what is named: the word before them does.
_TRANSPARENT = _set(
    "list lists map set default defaults value values override overrides string v ipv real"
    " enabled available allowed extra internal public admin"
)
_NAMING = _set(
    """
    name names hostname hostnames host hosts server servers fqdn fqdns domain domains node nodes
    address addresses addr ip ips cidr cidrs subnet subnets gateway nexthop route routes netmask
    network networks net physnet bridge bridges interface interfaces nic device devices dev devname
    port ports dport sport proto protocol protocols vlan vlans range ranges mapping mappings mac
    type types kind class classes mode modes method methods driver drivers backend backends plugin
    plugins provider providers filter filters extension extensions format scheme policy strategy
    level state status action actions jump chain table profile profiles flavor flavors image images
    tag tags label labels version versions release repo repos repository registry namespace module
    modules package packages service services role roles group groups pool pools zone zones region
    cluster project tenant organization org user users username owner account email timezone locale
    path paths dir dirs directory folder file files filename template playbook volume volumes share
    socket url urls uri uris endpoint endpoints proxy origin prefix suffix id ids uuid fsid dn dc ou
    cn attribute objectclass model models flags cpus cores mask size count number limit timeout
    interval ratio memory mtu workers queue topic topics facility engine store vg source destination
    target cipher ciphers algorithm arch scenario stack site datacenter rack capabilities os
    runtime severity
    """
)
_ABOUT_A_SECRET = _set(
    """
    file files path dir directory repository url uri endpoint name type provider driver backend
    format method methods strategy algorithm mechanism policy size length count days age time ttl
    expiration expiry timeout interval retries attempts limit rounds minute hour month monthday
    weekday maxdelay destination user role roles required caching help validator regex label secure
    """
)
_DESCRIBING = _set("description comment help text banner motd day title summary message")
# The people and machines that a password follows, as in admin:password.
_ACCOUNTS = _set(
    "user users username owner account host hosts server servers proxy endpoint dn dc ou cn"
)
_CREDENTIAL_IDS = _set("access client key session app application activation api")
_PAIRING = _set("mapping mappings capabilities images label labels tag tags hints volume volumes")
_JOINED_HEADS = ("name", "host", "dir", "path", "file", "level")
_TAGGING = _set("labels tags hints")


@functools.cache
def vocabulary() -> frozenset[str]:
    """The words of the official templates' code, in lower case (tools/vocabulary.py)."""
    path = os.path.join(os.path.dirname(__file__), "facts", "vocabulary.txt")
    with open(path) as stream:
        return _set(stream.read()) | _NAMING


def words_in(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def is_secret_word(word: str) -> bool:
    return bool(_SECRET_WORD.search(word)) and word != "passthrough"


def trust_in(name: str) -> Trust:
    if not name:
        return Trust.PROSE
    # Puppet's classes are called nova::keystone::authtoken, whatever their settings hold.
    scope, _, last = name.rpartition("::")
    words = words_in(last)
    head = _head(words)
    if not _HARMLESS.search(" ".join(words)):
        if is_secret_word(head) or _SECRET_AS_HEAD.search(head):
            return Trust.NONE
        if any(map(is_secret_word, words)) or _COLLECTIONS.intersection(words_in(scope)):
            # token_provider and password_file are about a secret, and password_root is one.
            return Trust.VOCABULARY if head in _ABOUT_A_SECRET else Trust.NONE
    if _is_credential_id(words):
        return Trust.FORMS
    if head in _DESCRIBING:
        return Trust.PROSE
    if head in _NAMING:
        return Trust.NAMES
    if head in vocabulary() or head.removesuffix("s") in vocabulary():
        return Trust.VOCABULARY
    # Written as one word, such as MYHOSTNAME or datadir.
    return Trust.NAMES if head.endswith(_JOINED_HEADS) else Trust.FORMS


def names_an_account(name: str) -> bool:
    return _head(words_in(name)) in _ACCOUNTS


def names_an_identifier(name: str) -> bool:
    words = words_in(name)
    identifies = _head(words) in ("id", "ids", "uuid", "fsid", "network", "image", "version")
    return identifies and not _is_credential_id(words)


def names_pairs(name: str) -> bool:
    """Whether `one:other` is the usual form of its value."""
    return names_an_identifier(name) or _head(words_in(name)) in _PAIRING


def _is_credential_id(words: list[str]) -> bool:
    """Half of a login, or all of it."""
    return len(words) > 1 and words[-1] == "id" and words[-2] in _CREDENTIAL_IDS


def maps_to_names(name: str) -> bool:
    """Whether the keys of this map are the user's own, and its values names."""
    words = words_in(name)
    return _head(words) in _TAGGING or words[-2:] == ["hostname", "map"]


def _head(words: list[str]) -> str:
    return next((word for word in reversed(words) if word not in _TRANSPARENT), "".join(words[-1:]))
