"""Tells a slip of the keyboard from a name that is simply not there."""

import functools
import re
from collections.abc import Iterable

lazy from rapidfuzz import process
lazy from rapidfuzz.distance import OSA

from composer.base.wording import nearest

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_ABBREVIATION = 3
# A misspelt word shorter than this may as well be another word, if two of its letters differ.
_LONG_WORD = 6


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


class Speller:
    """`slip` finds what was plainly meant; `guess` only what may have been."""

    def __init__(self, known: Iterable[str], more_words: Iterable[str] = ()) -> None:
        self._by_letters = {letters_of(name): name for name in sorted(known, reverse=True)}
        self._spellings = sorted(self._by_letters)
        self._more_words = more_words

    def slip(self, name: str) -> str | None:
        letters = letters_of(name)
        close = process.extract(letters, self._spellings, scorer=OSA.distance, score_cutoff=2)
        for spelling, distance, _ in close:
            meant = self._by_letters[spelling]
            if meant != name and self._is_slip(name, meant, int(distance)):
                return meant
        reordered = self._by_words.get(tuple(sorted(words_of(name))))
        return reordered if reordered != name else None

    def guess(self, name: str, cutoff: float = 0.84) -> str | None:
        spelling = nearest(letters_of(name), self._spellings, cutoff)
        return self._by_letters[spelling] if spelling else None

    @functools.cached_property
    def _by_words(self) -> dict[tuple[str, ...], str]:
        return {tuple(sorted(words_of(name))): name for name in self._by_letters.values()}

    @functools.cached_property
    def _vocabulary(self) -> frozenset[str]:
        more = words_of(" ".join(self._more_words))
        return frozenset(more).union(*self._by_words)

    def _is_slip(self, name: str, meant: str, distance: int) -> bool:
        if distance == 0:
            return True
        # Ipv4 is no slip for Ipv6, nor Key0 for Keys.
        if re.findall(r"\d+", name) != re.findall(r"\d+", meant):
            return False
        odd = set(words_of(name)) - set(words_of(meant))
        unheard = odd - self._vocabulary
        if distance == 2:
            return any(len(word) >= _LONG_WORD for word in unheard)
        # Nor is Ovs one for Ovn, where both are in use.
        replaced = len(letters_of(name)) == len(letters_of(meant))
        return bool(unheard) or not replaced or any(len(word) > _ABBREVIATION for word in odd)


def letters_of(name: str) -> str:
    return (name if name.isalnum() else re.sub(r"[\W_]", "", name)).lower()
