"""The words that a value may be made of and still be shown under an unusual name.

They are those of the official templates' code. Descriptions, the values of secrets and the
environments are left out: the last, so that they can measure how much is hidden.
"""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from composer.base.secrets.names import is_secret_word, words_in
from tools.upstream import source_of

VOCABULARY_FILE = "composer/base/secrets/facts/vocabulary.txt"
_RELEASES = ("queens", "train", "wallaby", "zed")
_LEFT_OUT = {"environments", "ci", "releasenotes", "sample-env-generator", "doc", "zuul.d", "tests"}
# Of kernel arguments, bonds, mounts, LDAP and Ceph, which users write and the templates pass on.
_USERS_WORDS = """
    amd iommu hugepagesz hugepages isolcpus nohz nocbs rcu mitigations nosmt tsx cstate pstate idle
    poll transparent never madvise crashkernel quiet tty ttys lacp slb xmit miimon updelay downdelay
    balance fast slow layer xor alb tlb rebalance fallback netdev intr vers nfsvers noatime hard
    soft rsize wsize lookupcache person inet posix sam member uid sub one bluestore filestore
    collocated ssd hdd nvme passthrough dedicated shared strict preferred isolate small medium large
    low high unlimited daily weekly hourly monthly utc world foo bar baz meter throughput
    latency powersave enablerepo baseos appstream maybe many
"""
_PROSE = re.compile(r"^( *)(?:- )?(?:description|name): .*(?:\n(?:\1 .*)?$)*|(?<!\S)#.*", re.M)


def vocabulary_text() -> str:
    words = set(_USERS_WORDS.split())
    for release in _RELEASES:
        for text in _sources(source_of("tripleo-heat-templates", release)):
            words.update(_words(text))
    kept = sorted(w for w in words if 3 <= len(w) <= 20 and re.search("[aeiouy]|^.{3,6}$", w))
    return textwrap.fill(" ".join(kept), 100) + "\n"


def _sources(root: Path) -> Iterator[str]:
    for path in sorted(root.rglob("*")):
        is_code = path.suffix in (".yaml", ".j2") and path.is_file()
        if is_code and not _LEFT_OUT.intersection(path.relative_to(root).parts):
            yield path.read_text(encoding="utf-8")


def _words(text: str) -> Iterator[str]:
    for line in _PROSE.sub(lambda found: _first_word(found[0]), text).splitlines():
        key, _, value = line.partition(": ")
        literal = any(map(is_secret_word, words_in(key))) and "get_param" not in value
        for piece in re.findall(r"[A-Za-z\d]+", key if literal else line):
            if len(piece) < 60 and len(re.findall(r"\d+", piece)) < 3:
                yield from words_in(piece)
                if re.fullmatch(r"[a-z]+\d{1,3}[a-z]+", piece):
                    yield piece


def _first_word(prose: str) -> str:
    """A name of one word is code, and one of several is the title of a task."""
    return prose if re.match(r" *(- )?name: \S+(\n|$)", prose) else ""
