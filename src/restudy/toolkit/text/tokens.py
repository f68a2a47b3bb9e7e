"""Words in any script, their stems, and the small words that say nothing of a subject."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from restudy.toolkit.names import plain

# Python's \w leaves out vowel signs, and so would cut an Arabic, Hebrew, Indic or Thai word into letters.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0df3\u0e31-\u0e3a\u0e47-\u0e4e"
_WORD = re.compile(f"[\\w{_MARKS}]+")
_UNSPACED = re.compile("([\u0e01-\u0edf\u3041-\u30ff\u3400-\u9fff\U00020000-\U000323af]+)")
_ASCII_BREAKS = bytes(code if chr(code).isalnum() else 32 for code in range(256)).lower()

_SMALL_WORDS = """
a about after all also am an and any are as at be because been before being but by can could d did do does
for from had has have he her here him his how i if in into is it its just ll m me more my no not of off on
one or our out re s she should so some such t than that the their them then there these they this those to
too up us ve very was we were what when where which while who why will with would you your
ali bi bil bila bo da ga in iz je jih jo kaj kako ki kje ko kot le mi na ne ni od pa po pri se sem si so
ter ti to tudi v z za že
au aux avec ce cette dans de des du elle en est et il ils l la le les ou par pas pour qu que qui sont sur un
une à
auf das dem den der ein eine es für ist mit nicht sich sie und von zu
的 了 是 在 和
"""
#: The commonest small words of English, Slovene, French, German and Chinese.
STOP_WORDS = frozenset(_SMALL_WORDS.split())


def words(text: str) -> list[str]:
    """Cut a text into lower-case words. A script without spaces gives its characters and their pairs.

    >>> words("Čaj, s'il vous plaît!"), words("喝绿茶")
    (['čaj', 's', 'il', 'vous', 'plaît'], ['喝', '绿', '茶', '喝绿', '绿茶'])
    """
    if text.isascii():
        return text.encode().translate(_ASCII_BREAKS).decode().split()
    found = _WORD.findall(unicodedata.normalize("NFKC", text).casefold().replace("_", " "))
    if not _UNSPACED.search(text):
        return found
    cut = []
    for word in found:
        for place, run in enumerate(_UNSPACED.split(word)):
            cut += [*run, *map(str.__add__, run, run[1:])] if place % 2 else [run] * bool(run)
    return cut


def plain_words(text: str) -> list[str]:
    """Cut a text into words without their accents, as a search should match them.

    >>> plain_words("Škofja Loka")
    ['skofja', 'loka']
    """
    return words(plain(text))


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """Cut the ending off an English word, by Porter's rules.

    >>> stem("tomatoes") == stem("tomato")
    True
    """
    return str(_porter().stemWord(word))


@cache
def _porter() -> Any:
    import snowballstemmer

    return snowballstemmer.stemmer("porter")
