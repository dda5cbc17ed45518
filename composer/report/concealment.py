"""A last look at findings for secrets in what rules do not take for values: keys, names, URLs."""

import re

from composer.base.findings import Finding
from composer.base.secrets import MASK, without_generated
lazy from composer.base.secrets.texts import assigns_secret

_URL_WITH_MORE = r"""(?<![\w+.-])[a-z][\w+.-]*://[^\s"']*[@?][^\s"']*[^\s"'.,;]"""


def without_secrets(finding: Finding) -> Finding:
    key, message, fix = finding.key, finding.message, finding.fix
    if re.search(r"(?<!:)[:=](?!:)", key) or "://" in message + fix:
        urls = re.findall(_URL_WITH_MORE, f"{message} {fix}")
        for text in filter(assigns_secret, (key, *urls)):
            key, message, fix = (part.replace(text, MASK) for part in (key, message, fix))
    key, message, fix = map(without_generated, (key, message, fix))
    return finding._replace(key=key, message=message, fix=fix)
