"""The numbers in a text: digits, and English and Chinese number words."""

import re
from fractions import Fraction

from restudy.methods.language.word_problems.formulas import number_value

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = (
    {word: value for value, word in enumerate(_SMALL.split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {sign: value for value, sign in enumerate("零一二三四五六七八九")}
    | {"兩": 2, "两": 2, "十": 10, "百": 100, "千": 1000, "hundred": 100, "thousand": 1000, "million": 10**6}
)
_WORD = "(?:" + "|".join(word for word in _VALUES if word.isascii()) + r")\b"
MEASURES = "公斤|千克|千米|[元張张個个本支枝顆颗隻只米克棵塊块箱袋盒件條条頁页]"
NUMBER = re.compile(
    r"\d*\(\d+/\d+\)|(?:\d+ )?\d+/\d+|\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?"
    r"|\d+(?:\.\d+|,\d\d?(?![\d,]|[^\x00-\u024f]))?%?"
    rf"|\b{_WORD}(?:(?:[ -]|(?<=hundred) and |(?<=thousand) and ){_WORD}){{0,8}}"
    rf"|(?<![第這这])(?!一[^百千])[零一二三四五六七八九兩两十百千]{{1,8}}?(?={MEASURES})",
    re.IGNORECASE | re.ASCII,
)


def value_of(text: str) -> Fraction:
    """Return the value of a match of ``NUMBER``.

    >>> [int(value_of(text)) for text in ("1,200", "two hundred and fifty-eight", "三百二十")]
    [1200, 258, 320]
    """
    if re.search(r"\d", text):
        return number_value(re.sub(r",(?=\d{3})", "", text).replace(",", "."))
    total = part = 0
    for word in re.findall("[a-z]+|[^ -]", text.lower()):
        value = _VALUES.get(word, 0)
        if value >= 1000 or word in "十百":
            total, part = total + max(part, 1) * value, 0
        else:
            part = max(part, 1) * value if word == "hundred" else part + value
    return Fraction(total + part)
