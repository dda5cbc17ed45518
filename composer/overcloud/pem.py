"""PEM text as OpenSSL reads it, which is stricter about lines than `cryptography` is."""

import re

_FRAME = r"-----(?:BEGIN|END) [A-Z0-9 ]+-----"
_OTHER_CONTENTS = {
    r"^\{'get_file'": "is a get_file, which works only in a template",
    r"\A[~./]\S*\Z": "holds the path of a file, and not its text",
    "^LS0tLS1CRUdJTi": "holds PEM text that was encoded once more, with base64",
    "BEGIN (NEW )?CERTIFICATE REQUEST": "holds a request for a certificate",
    "BEGIN PKCS7": "holds a PKCS #7 bundle, which must be converted first",
    "BEGIN OPENSSH": "holds a key in OpenSSH's own form",
}
_WRONG_LINES = {
    r"-----(\\r)?\\n": r"has \n written out, in the place of line breaks",
    r"-----\r": "has lines that end in a carriage return alone",
    "\ufeff-----": "has a byte-order mark before its BEGIN line",
    r"^[^!-~\n]+-----": "has a BEGIN or END line that is indented",
    r"----- +[\w+/]{20}": "has its lines folded into one, as YAML does without `|`",
}


def normalised(text: str, *, starts_file: bool) -> str:
    """Without what OpenSSL passes over: blanks at a line's end, and some byte-order marks."""
    text = re.sub(r"(?<![^!-~\n])[^!-~\n]+$", "", text, flags=re.MULTILINE)
    text = text.replace("-----\n\ufeff", "-----\n")
    return (text.removeprefix("\ufeff") if starts_file else text).strip("\n")


def form_fault(text: str, kind: str) -> str | None:
    """Completes "<parameter> ...". `text` is normalised, and should hold a `kind`."""
    if not re.search(rf"BEGIN (?!OPENSSH)[A-Z0-9 ]*{kind.upper()}-", text):
        return _first_found(_OTHER_CONTENTS, text) or f"holds no {kind} in PEM form"
    alone = re.findall(f"^{_FRAME}$", text, re.MULTILINE)
    if len(alone) != len(re.findall("--(?:BEGIN|END) ", text)):
        other = "has a BEGIN or END line that is incomplete, or joined to other text"
        return _first_found(_WRONG_LINES, text) or other
    # A blank line ends the headers of a block, so all data before it is taken for them.
    if re.search(r"^-----BEGIN .*\n+(?:[ \t\w+/=]+\n)+\n", text, re.MULTILINE):
        return f"has a blank line inside the {kind}"
    return None


def _first_found(causes: dict[str, str], text: str) -> str | None:
    found = (cause for sign, cause in causes.items() if re.search(sign, text, re.MULTILINE))
    return next(found, None)
