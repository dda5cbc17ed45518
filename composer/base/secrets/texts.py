"""Whether a text is known to be harmless, given the trust that its name earns."""

import re

from composer.base.secrets.names import (
    Trust,
    is_secret_word,
    names_an_account,
    names_an_identifier,
    names_pairs,
    trust_in,
    vocabulary,
    words_in,
)
from composer.base.unknown import CLOSE, OPEN

# Stands for a part that has been cleared. It fits wherever a number, a host or a name does.
CLEARED = "0"
# In one line. The value of each may reach to its end.
_MOST_SETTINGS = 200
# Every repeat below is bounded or cannot restart inside a word, so that time stays linear.
_REFERENCE = re.compile(
    rf"{OPEN}[^{OPEN}{CLOSE}]*{CLOSE}"
    r"""|%\{(?:(?:hiera|lookup|alias|scope)\(\\?["'][\w:.%{}-]+\\?["']\)|[\w:.]*)\}"""
    r"|%\([\w.:]+\)s|%(?:index|stackname)%"
)
_JINJA = re.compile(r"\{\{.{0,400}?\}\}|\{%.{0,400}?%\}")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_VARIABLE = re.compile(r"\$(?:\{\w+\}|[A-Za-z_]\w*|\d(?![\w$]))")
_PUBLIC = re.compile(
    r"-----BEGIN (CERTIFICATE|PUBLIC KEY)-----[\w+/=\s]*-----END \1-----"
    r"|\b(?:ssh-(?:rsa|dss|ed25519)|ecdsa-sha2-\w+) AAAA[\w+/=]+(?: [\w.@-]+)?"
    r"|@?\bsha(?:256|512):[0-9a-f]{64,128}\b|\bOS::[\w:*]+"
)
_URL = re.compile(r"(?<![\w+.-])[A-Za-z][\w+.-]*://([^\s\"'<>]*)")
_URL_PARTS = re.compile(rf"(?:[\w.-]+:{CLEARED}@)?([\w.:,\[\]-]*)(/[^?#@]*)?(?:\?([^#@]*))?")
_USER_AT_HOST = re.compile(r"(?<![^\s:])[^\s:]*:[^\s:@]+@")
_VALUE = r"""("[^"]*"|'[^']*'|[^\s,;]*)"""
_ASSIGNMENT = re.compile(
    r"""(?<![\w.-])(?:-*([A-Za-z_][\w.-]*)["']? ?(=>?|:(?!:))|--([A-Za-z][\w-]*) (?=[^-])) *"""
)
_ASSIGNED = re.compile(_VALUE)
# The flags of mysql, sshpass, ipmitool, ldapsearch and curl.
_PASSWORD_FLAG = re.compile(r"(?<!\S)(?:-[pPw] ?|(?:-u|--user)[ =]?[^\s:]*:)" + _VALUE)
_SYSTEM_PATH = re.compile(
    r"(?:~|/(?:etc|var|usr|opt|home|root|run|dev|tmp|srv|mnt|proc|sys|lib|lib64|s?bin|boot))"
    r"(?:/[\w.*-]*)*(?::[\w./,*-]+)*"
)
_FILE = re.compile(r"[\w./~+-]+\.(?:ya?ml|j2|json|sh|py|pp|conf|pem|crt|template|qcow2|rpm)")
_NUMERIC = re.compile(
    # Amounts, versions, addresses, ranges and CPU lists; then IPv6, MAC and PCI addresses.
    r"[v^+-]?\d{1,12}(?:[.,:/^*-]{1,2}\d{1,12})*(?:%|[kKMmGgTt]i?[Bb]?|m?s|[hd])?"
    r"|(?:\d{1,4}[hms]){2,3}"
    r"|\[?[\da-fA-F*]{0,4}(?::[\da-fA-F*]{0,4}){2,7}(?:\.[\d*]+)*\]?(?:[/:]\d+)?|0x[\da-fA-F]{1,16}"
)
_DEVICE = re.compile(r"(?:en[ospx]|eth|em|ib|nic|p\d|bond|vlan|nvme|[svx]d)[a-z]?\d?[a-z\d]{0,9}")
_HOST = re.compile(
    r"(?:[\w.-]+@)?\.?(?:[a-z\d*-]+\.)+"
    r"(?:com|org|net|io|edu|gov|local|localdomain|internal|lan|lab|test|example|cloud|corp|[a-z]{2})"
    r"\.?(?::\d+)?(?:/[\w.:/-]*)?"
)
_UUID = re.compile(r"[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}", re.IGNORECASE)
_NAME = re.compile(r"[\w.:/*%^+~-]+")
_PIECE = re.compile(r"[^\W_]+")
_PLAIN_PIECE = re.compile(
    r"\d{1,14}|\d{0,5}[a-z]{1,30}\d{0,5}|[a-z]{0,12}\d{1,3}[a-z]{1,12}\d{0,3}"
    r"|[A-Z]{1,14}\d{0,4}|[A-Z]{1,4}\d[A-Z]{1,4}|[A-Z][a-z]{1,30}\d{0,4}"
)
_ODDLY_SPELT = re.compile(
    r"(?:IP|UDP|TCP|NFS|TLS|SSL|DHCP|SNMP)v\d|NVMe|[iI]SCSI|[Qq]oS|L\d(?=[A-Za-z])"
)
_POLICY_TERM = r"(?:not )?\(*(?:rule|role|field|[a-z_.]+[_.](?:id|name|scope)):[\w:=~^.-]*\)*"
_POLICY = re.compile(rf"{_POLICY_TERM}(?: (?:and|or) \(*{_POLICY_TERM})*")
# How most people make a password of a word.
_WORD_AND_YEAR = re.compile(r"(?<![^\W\d_])([^\W\d_]{4,})[_@]?(?:19\d\d|20[0-3]\d|1234?5?6?)(?!\d)")
_SEPARATORS = re.compile(r"""[\s,;=|"'`()\[\]{}<>\\]+""")
_SWITCHES = frozenset(("true", "false", "yes", "no", "on", "off", "none", "null", "absent"))
# Words of the templates that people also choose as passwords.
_WEAK_PASSWORDS = frozenset(
    """
    admin administrator root guest test testing user demo default public private master shadow
    redhat centos ubuntu linux openstack tripleo stack heat nova cisco dell oracle mysql postgres
    manager system login welcome hello changeme unset access super secure security monitor operator
    monkey
    """.split()  # noqa: SIM905
)


def without_references(text: str) -> str:
    """`text` with the parts cleared that only say where a value comes from."""
    text = _REFERENCE.sub(CLEARED, text)
    return _JINJA.sub(_cleared_jinja, text) if "{" in text else text


def is_harmless(text: str, trust: Trust, name: str = "") -> bool:
    """For one value. `name` is what it stands under."""
    text = without_references(text).strip()
    if not text.strip(CLEARED + ":") or text.lower() in _SWITCHES or _SYSTEM_PATH.fullmatch(text):
        return len(text) < 3 or bool(text.strip(CLEARED))
    text = _PUBLIC.sub(CLEARED, text)
    if text == CLEARED or (_POLICY.fullmatch(text) and _is_plain(text)):
        return True
    if trust is Trust.NONE:
        return False
    if name and any(word.lower() not in vocabulary() for word in _WORD_AND_YEAR.findall(text)):
        return False
    if "\n" in text:
        return is_harmless_code(text, trust if trust is Trust.PROSE else Trust.VOCABULARY)
    if " " in text:
        return _is_harmless_line(_VARIABLE.sub(CLEARED, text), trust, name)
    if _may_be_login(text, name):
        return False
    return not _may_be_chosen_password(text, trust) and _is_harmless_line(text, trust, name)


def is_harmless_code(text: str, trust: Trust = Trust.PROSE) -> bool:
    """For a script, a configuration file or a Jinja template, which have words of their own."""
    text = _PUBLIC.sub(CLEARED, text).replace("\\\n", " ")
    for line in dict.fromkeys(text.splitlines()):
        code, comment = re.split(r"(?<!\S)#|$", _VARIABLE.sub(CLEARED, line), maxsplit=1)
        if not _is_harmless_line(without_references(code), trust):
            return False
        if comment and not is_harmless_comment(comment):
            return False
    return True


def is_harmless_comment(text: str) -> bool:
    """People write about passwords, so only one that is assigned, or is no word, counts."""
    rest = _without_settings(without_references(text), Trust.PROSE, in_comment=True)
    if rest is None:
        return False
    pieces = _PIECE.findall(_UUID.sub(CLEARED, rest))
    if any(map(is_secret_word, words_in(rest))):
        mixed = (p for p in pieces if not (p.isalpha() or p.isdigit() or _ODDLY_SPELT.match(p)))
        if not all(map(_is_known_piece, mixed)):
            return False
    return all((p.isalpha() and len(p) < 12) or _is_plain_piece(p) for p in pieces)


def is_harmless_key(key: str) -> bool:
    """A key may be a URL, a token, or a key and its value with no space between them."""
    rest = _without_settings(without_references(key), Trust.PROSE, in_comment=True)
    if rest is None or (" " not in key and re.search(r"\w[!#&]|\w\$\w", rest)):
        return False
    # NodeDataLookup has the UUIDs of machines for keys.
    return bool(_FILE.fullmatch(rest)) or _is_plain(_UUID.sub(CLEARED, rest))


def assigns_secret(text: str) -> bool:
    """Whether it holds a URL or a `password=value` that may not be shown."""
    return _without_settings(without_references(text), Trust.PROSE, in_comment=True) is None


def _cleared_jinja(expression: re.Match[str]) -> str:
    literals = ["".join(parts) for parts in _QUOTED.findall(expression[0])]
    if re.search(r"lookup\(.(env|file|vars).", expression[0]) and "default" not in expression[0]:
        return CLEARED
    plain = all(_is_known(text) and text.lower() not in _WEAK_PASSWORDS for text in literals)
    return CLEARED if plain else expression[0]


def _may_be_login(text: str, name: str) -> bool:
    """As in me:password."""
    if not name or _is_form(text):
        return False
    if names_an_account(name) and re.search(r"^[^:=]*[:%|;][^\W\d]|^[^.]*/[^\W\d]\w*$", text):
        return True
    pair = re.fullmatch(r"[\w.@-]+:([^\W\d]\w{3,})", text)
    return bool(pair and not names_pairs(name) and not _is_known(pair[1]))


def _may_be_chosen_password(word: str, trust: Trust) -> bool:
    """People make passwords from everyday words, which may be the templates' words too."""
    if trust >= Trust.NAMES or _is_form(word):
        return False
    letters = re.sub(r"[\W\d_]", "", word)
    if letters.lower() in _WEAK_PASSWORDS or is_secret_word(letters.lower()):
        return True
    if re.fullmatch(r"(?:\w+[:/])?[^\W\d_]{4,}[_.-]?\d{2,}", word):
        return True
    return trust is Trust.FORMS and bool(re.fullmatch(r"[^\W\d_]{4,}[\d_!.#@$-]*", word))


def _is_harmless_line(line: str, trust: Trust, name: str = "") -> bool:
    rest = _without_settings(line, trust)
    if rest is None:
        return False
    flags = (found[1].strip("\"'") for found in _PASSWORD_FLAG.finditer(rest))
    if not all(is_harmless(value, Trust.FORMS) for value in flags):
        return False
    words = [word for word in _SEPARATORS.split(rest) if word]
    if trust is Trust.NAMES and re.search(r"[^,\s]\s+\S", rest):
        trust = Trust.VOCABULARY
    if len(words) > 1 and any(_speaks_of_a_secret(word) for word in words):
        # Such as `rocommunity public`, and `echo root:redhat | chpasswd`.
        first = next(index for index, word in enumerate(words) if _speaks_of_a_secret(word))
        if trust < Trust.PROSE and not all(map(_is_form, words[first + 1 :])):
            return False
        pieces = (piece for word in words if not _is_form(word) for piece in word.split(":"))
        if any(p.lower() in _WEAK_PASSWORDS or re.search(r"[^\W\d]{4}\d\d", p) for p in pieces):
            return False
        trust = min(trust, Trust.VOCABULARY)
    return all(_is_harmless_word(word, trust, name) for word in words)


def _speaks_of_a_secret(word: str) -> bool:
    parts = [] if word == "pass" or _is_form(word) else [word.lower(), *words_in(word)]
    return any(is_secret_word(part) or part in ("auth", "login", "key", "kinit") for part in parts)


def _without_settings(line: str, trust: Trust, *, in_comment: bool = False) -> str | None:
    """What remains when URLs and `name=value` are judged and cleared. None if one fails."""
    if "://" in line:
        if not all(_is_harmless_url(url[1], in_comment) for url in _URL.finditer(line)):
            return None
        line = _URL.sub(CLEARED, line)
    if line.count("=") + line.count(": ") > _MOST_SETTINGS:
        return None
    if "@" in line and _USER_AT_HOST.search(line):
        return None
    return _without_assignments(line, trust, in_comment)


def _without_assignments(line: str, trust: Trust, in_comment: bool) -> str | None:
    rest, end = [], 0
    for setting in _ASSIGNMENT.finditer(line):
        name = setting[1] or setting[3]
        own = trust_in(name)
        assigns = own is Trust.NONE or (setting[2] == "=" and not in_comment)
        if setting.start() < end or not assigns:
            continue
        found = _ASSIGNED.match(line, setting.end())
        assert found
        value = found[1].strip("\"'")
        if in_comment and setting[0].endswith(" ") and _is_sentence(line[setting.end() :]):
            continue
        if own is not Trust.NONE:
            if "=" in value or not value or value[0] in "$`(" or found[1].count('"') == 1:
                # A command or a further setting follows, and is judged as it comes.
                continue
            own = max(own, Trust.VOCABULARY if trust is Trust.PROSE else own)
        if not (_is_plain(name) and (value.startswith("$(") or is_harmless(value, own, name))):
            return None
        rest += [line[end : setting.start()], CLEARED]
        end = setting.end() if value.startswith("$(") else found.end()
    return "".join([*rest, line[end:]])


def _is_sentence(text: str) -> bool:
    return bool(re.match(r"[A-Za-z]+ [A-Za-z]+ [A-Za-z]", text))


def _is_harmless_url(address: str, in_comment: bool) -> bool:
    parts = _URL_PARTS.fullmatch(address.partition("#")[0] if in_comment else address)
    if not parts:
        return False
    host, path, query = parts.groups("")
    if not (_NUMERIC.fullmatch(host) or _is_plain(host)) or not _is_plain(path):
        return False
    # Whoever knows a web hook's address may post to it.
    if (
        "hook" in address
        or _UUID.search(path)
        or re.search(r"[;=]", path)
        or re.search(r":[^\d\W]\w*$", host)
    ):
        return bool(_NUMERIC.fullmatch(host)) and not path
    for name, _, value in (pair.partition("=") for pair in query.split("&") if pair):
        own = min(trust_in(name), Trust.VOCABULARY)
        if not (_is_plain(name) and is_harmless(value, own if own > Trust.FORMS else Trust.NONE)):
            return False
        if not value and not _is_known(name):
            return False
    return True


def _is_harmless_word(word: str, trust: Trust, name: str) -> bool:
    if _UUID.search(word):
        identifies = trust is Trust.PROSE or names_an_identifier(name)
        if not (identifies or _SYSTEM_PATH.fullmatch(word)):
            return False
        word = _UUID.sub(CLEARED, word)
    if _is_form(word):
        return True
    if trust is Trust.PROSE or (trust is Trust.NAMES and _NAME.fullmatch(word)):
        return _is_plain(word)
    return not re.search(r"\w[!#$&@]|[!#&@]\w", word) and _is_known(word)


def _is_form(word: str) -> bool:
    """Whether its shape alone tells what it is."""
    if _NUMERIC.fullmatch(word) or _SYSTEM_PATH.fullmatch(word) or _FILE.fullmatch(word):
        return True
    is_path = word.startswith(("/", "./", "../")) and _NAME.fullmatch(word)
    return bool(is_path or _HOST.fullmatch(word)) and _is_plain(word)


def _is_known(text: str) -> bool:
    return all(map(_is_known_piece, _PIECE.findall(text)))


def _is_known_piece(piece: str) -> bool:
    """Made of the templates' words and small numbers."""
    known = vocabulary()
    if len(piece) < 3 or piece.lower() in known or _NUMERIC.fullmatch(piece) or _is_device(piece):
        return True
    words = words_in(piece)
    return (
        piece.isascii()
        and len(re.findall(r"\d", piece)) <= 3
        and (piece.islower() or not re.search(r"\d[a-z]", piece))
        and all(word in known or len(word) < 3 for word in words)
        and sum(len(word) < 3 for word in words) <= (len(words) + 1) // 3
    )


def _is_device(piece: str) -> bool:
    return bool(_DEVICE.fullmatch(piece)) and (len(piece) == 3 or not piece.isalpha())


def _is_plain(text: str) -> bool:
    return all(map(_is_plain_piece, _PIECE.findall(text)))


def _is_plain_piece(piece: str) -> bool:
    """Spelt as people spell words and names, and not as a generator of passwords does."""
    if _PLAIN_PIECE.fullmatch(piece):
        return not re.search(r"[^aeiouy\d]{8}", piece, re.IGNORECASE) or _is_known_piece(piece)
    if _is_known_piece(piece) or (piece.isalpha() and not piece.isascii()):
        return True
    if (usual := _ODDLY_SPELT.sub("Net", piece)) != piece:
        return _is_plain_piece(usual)
    # CamelCase, as in ComputeLeaf1 and AcmeDbHost.
    if not re.fullmatch(r"[a-z]*(?:(?:[A-Z][a-z]+|[A-Z]{1,6}(?![a-z]))\d{0,3}){1,12}", piece[:80]):
        return False
    words, known = words_in(piece), vocabulary()
    odd = [w for w in words if w not in known and (len(w) < 4 or not re.search("[aeiouy]", w))]
    short = sum(len(word) < 3 for word in words)
    return len(piece) <= 80 and len(odd) <= len(words) // 2 and short <= len(words) // 2
