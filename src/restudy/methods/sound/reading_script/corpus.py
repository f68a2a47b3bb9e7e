"""Sentences that a speaker can read as they stand, each with its phones."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.sound.reading_script.phones import Transcriber
from restudy.toolkit.files import list_files, read_text
from restudy.toolkit.names import fold
from restudy.toolkit.progress import progress
from restudy.toolkit.tables import TABLE_SUFFIXES, Column, read_table

KINDS = ("statement", "question", "exclamation")
MAX_SENTENCES = 2_000_000
MAX_WORDS = 60
_COLUMNS = [
    Column("text", aliases=("sentence", "sentences", "prompt", "utterance"), blank=True),
    Column("phones", aliases=("phonemes",), required=False, blank=True),
]
_BETWEEN_WORDS = re.compile(r"[\s/–—…-]+|[,;:](?=\S)")
_SPOKEN_SIGNS = "%&@#§+=<>_"


@dataclass(frozen=True)
class Corpus:
    """The usable sentences, and how many others were set aside for each reason."""

    text: NDArray[np.object_]
    phones: list[Sequence[str]]
    set_aside: dict[str, int]

    @property
    def kinds(self) -> NDArray[np.intp]:
        """0 for a statement, 1 for a question and 2 for an exclamation, by the closing mark."""
        ends = (re.search(r"\W*$", sentence[-8:]) for sentence in self.text)
        return np.array(
            [1 if set(e[0]) & set("?？؟") else 2 * bool(set(e[0]) & set("!！")) for e in ends if e]
        )


class _Unusable(str):
    """Why a word spoils its sentence."""


def read_corpus(path: str | Path, transcriber: Transcriber) -> Corpus:
    """Read a sentence a line, CoNLL-U, a table with ``text`` and perhaps ``phones``, or a folder of these."""
    path = Path(path)
    sentences: list[str] = []
    given: dict[str, Sequence[str]] = {}
    for file in list_files(path, (".conllu", *TABLE_SUFFIXES), nested=True) if path.is_dir() else [path]:
        if file.suffix.lower() in set(TABLE_SUFFIXES) - {".txt"}:
            table = read_table(file, _COLUMNS)
            sentences += table["text"].tolist()
            if "phones" in table:
                given |= zip(table["text"], map(str.split, table["phones"]), strict=True)
        else:
            text = read_text(file)
            sentences += re.findall(r"^# text ?= ?(.*)", text, re.MULTILINE) or text.splitlines()
    return transcribe(sentences, transcriber, given=given)


def transcribe(
    sentences: Iterable[str], transcriber: Transcriber, *, given: dict[str, Sequence[str]] | None = None
) -> Corpus:
    """Keep the sentences whose reading is not in doubt, once each. ``given`` holds ready phones."""
    lines = [line for line in sentences if line.strip()]
    if len(lines) > MAX_SENTENCES:
        raise InputError(f"The corpus is over the limit of {MAX_SENTENCES:,} sentences. Give a sample of it.")
    scripts = Counter(map(_script_of, filter(str.isalpha, "".join(lines[:: len(lines) // 2000 + 1]))))
    native = {script for script, count in scripts.items() if count >= 0.01 * scripts.total()}

    @cache
    def sounds(token: str, is_shouted: bool) -> Any:
        word = "".join(c for c in fold(token) if c == "'" or unicodedata.category(c)[0] in "LM").strip("'")
        if any(c.isnumeric() or c in _SPOKEN_SIGNS or unicodedata.category(c) == "Sc" for c in token):
            return _Unusable("digits or signs")
        if len(word) > 1 and token.isupper() and not is_shouted:
            return _Unusable("an abbreviation")
        if not set(map(_script_of, filter(str.isalpha, word))) <= native:
            return _Unusable("a foreign or unknown word")
        return word and (transcriber(word) or _Unusable("a foreign or unknown word"))

    def phones_of(line: str) -> Any:
        if given:
            return given.get(line) or _Unusable("no phones")
        is_shouted = line.isupper()
        words = [word for token in _BETWEEN_WORDS.split(line) if (word := sounds(token, is_shouted))]
        if not 0 < len(words) <= MAX_WORDS:
            return _Unusable(f"over {MAX_WORDS} words" if words else "no words")
        for word in words:
            if type(word) is _Unusable:
                return word
        return "".join(words) if type(words[0]) is str else [phone for word in words for phone in word]

    kept: dict[str, tuple[str, Sequence[str]]] = {}
    set_aside: Counter[str] = Counter()
    for line in progress(lines, label="Transcribing", unit="sentence"):
        key = fold(line)
        phones = _Unusable("a repeat") if key in kept else phones_of(line)
        if type(phones) is _Unusable:
            set_aside[str(phones)] += 1
        else:
            kept[key] = line.strip(), phones
    if not kept:
        reasons = "".join(f" {count:,} set aside for {reason}." for reason, count in set_aside.items())
        raise InputError(f"The corpus has no usable sentence.{reasons} Give one sentence on each line.")
    text = np.array([line for line, _ in kept.values()], dtype=object)
    return Corpus(text, [phones for _, phones in kept.values()], dict(set_aside))


@cache
def _script_of(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]
