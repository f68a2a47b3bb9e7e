"""From a word in lower case to its phones. A transcriber returns None for a word that it cannot say."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

from restudy.errors import InputError
from restudy.toolkit.files import read_text
from restudy.toolkit.names import fold

Transcriber = Callable[[str], Sequence[str] | None]
PAUSE = "#"

_VOICED, _VOICELESS = "bdgzžʤ", "ptksšč"
_SLOVENE_RULES = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        ("dž", "ʤ"),
        ("(?<=[ln])j(?![aeiou])", ""),
        ("(?<=[aeiour])l$", "w"),
        ("v(?![aeiourl])", "w"),
        ("(?<![aeiou])r(?![aeiou])", "ər"),
        ("n(?=[kgh])", "ŋ"),
    ]
]
_CLASSES = {
    "vowel": "aeiouyəɛɔæɑɒɪʊʌɜɐɨøœɯ",
    "plosive": "pbtdkgqɡʔ",
    "fricative": "fvszšžhxθðʃʒçɣ",
    "affricate": "cčʤʧ",
    "nasal": "mnŋɲ",
    "approximant": "lrjwɹɾʎʋ",
}
_CLASS_OF = {phone: name for name, phones in _CLASSES.items() for phone in phones}
_CLASS_OF |= {"th": "fricative", "dh": "fricative", "ch": "affricate", "jh": "affricate"}


def letters(word: str) -> Sequence[str]:
    """Let each letter stand for a sound. It is rough, and best in languages that are spelt as they sound."""
    return word.replace("'", "")


def slovene(word: str) -> Sequence[str] | None:
    """Apply the main rules of Slovene pronunciation. Stress and the kinds of e and o need a lexicon.

    >>> slovene("grad"), slovene("glasba"), slovene("prst"), slovene("bil")
    ('grat', 'glazba', 'pərst', 'biw')
    """
    if not re.fullmatch("[a-pr-vzčšž]+", word):
        return None
    for pattern, sound in _SLOVENE_RULES:
        word = pattern.sub(sound, word)
    phones = [*word, "p"]  # the end of a word devoices as a voiceless consonant does
    for at in reversed(range(len(word))):
        if phones[at + 1] in _VOICED:
            phones[at] = phones[at].translate(str.maketrans(_VOICELESS, _VOICED))
        elif phones[at + 1] in _VOICELESS + "fhc":
            phones[at] = phones[at].translate(str.maketrans(_VOICED, _VOICELESS))
    return "".join(phones[:-1])


def read_lexicon(path: str | Path) -> Transcriber:
    """Read a pronouncing dictionary with a word and its phones on each line, as CMUdict has.

    A word's first entry counts, and digits that mark stress are dropped.
    """
    entries: dict[str, list[str]] = {}
    for line in read_text(path).splitlines():
        word, *phones = re.sub(r'^(\S+?)[,;](?=.)|"', r"\1 ", line.partition(" #")[0], count=3).split() or [
            ""
        ]
        if phones and not word.startswith((";", "#")):
            sounds = [re.sub(r"(?<=\D)[012]$", "", p) for p in phones if not re.fullmatch(r"\d*\.\d+", p)]
            entries.setdefault(fold(word), sounds)
    if not entries:
        raise InputError(f"{Path(path).name} has no line with a word and then its phones, like: cat K AE T")
    return entries.get


def phone_class(phone: str) -> str:
    """Say how a phone is made, in IPA, ARPAbet or Latin letters. An unknown phone is a class of its own."""
    plain = unicodedata.normalize("NFC", phone).lower()
    return _CLASS_OF.get(plain) or _CLASS_OF.get(unicodedata.normalize("NFD", plain)[0], phone)
