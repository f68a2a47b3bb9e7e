"""From a story to its facts: for each number, whose it is, what it counts and what part it plays."""

import re
import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import dropwhile, takewhile

from restudy.methods.language.word_problems.formulas import UnsolvedError
from restudy.methods.language.word_problems.numerals import MEASURES, NUMBER, value_of
from restudy.toolkit.text import STOP_WORDS, stem

MAX_CHARACTERS, MAX_NUMBERS = 2000, 12
MONEY = ("dollars",)
_VERB_CLASSES = {
    "has": "has have had is are was were contains holds started starts weighs",
    "gains": """got gets get found finds find bought buys buy received receives earned earns won wins picked
        picks collected collects made makes baked bakes added adds joined join came come arrived grew grows
        planted caught brought brings""",
    "loses": """lost loses lose gave gives give ate eats eat eaten sold sells sell used uses use spent spends
        spend paid pays paying sent
        broke broken flew threw deleted removed removes took takes taken shares shared away
        off popped drank donated cut cuts""",
}
_VERBS = {verb: role for role, verbs in _VERB_CLASSES.items() for verb in verbs.split()}
_FILLERS = """each every per total altogether together left now fewer less many much times worth cost costs
long tall remain remaining still already equal equally during"""
_BREAKS = STOP_WORDS | set(_VERBS) | set(_FILLERS.split())
_OPENERS = "later today yesterday last next first finally mr mrs ms together"
_TOKEN = re.compile(r"[^\W\d]+|[$€£#,.;?!]")
_CHINESE = re.compile("[\u3400-\u9fff]")


@dataclass(frozen=True)
class Fact:
    """What one number of a story means.

    ``role`` is ``has``, ``gains``, ``loses``, ``ends with``, ``rate``, ``batch`` (the ten in "ten kilos cost
    300"), ``more``, ``fewer`` or ``times``. A rate is so many ``item`` for each ``per``. ``before`` and
    ``after`` are the words around the number.
    """

    value: Fraction
    role: str
    owner: str
    item: tuple[str, ...]
    per: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


@dataclass(frozen=True)
class Story:
    """A problem taken apart: its facts, its question, and the ``item`` and ``person`` asked about."""

    text: str
    question: str
    facts: tuple[Fact, ...]
    item: tuple[str, ...]
    person: str


def alike(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """Tell whether two items may be the same. One that is not named may be anything."""
    return not first or not second or not set(map(stem, first)).isdisjoint(map(stem, second))


def read_story(text: str) -> Story:
    """Find the facts of a problem of at most 2,000 characters and 12 numbers.

    >>> [(int(f.value), f.owner, f.role) for f in read_story("Ann has 5 figs. She ate two. How many?").facts]
    [(5, 'Ann', 'has'), (2, 'Ann', 'loses')]
    """
    if len(text) > MAX_CHARACTERS:
        raise UnsolvedError(f"The text has over {MAX_CHARACTERS:,} characters. Give one problem at a time.")
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text).replace("，", "， ")
    text = " ".join(unicodedata.normalize("NFKC", text).replace("⁄", "/").replace("#", " ").split())
    found = NUMBER.findall(text)
    if not 0 < len(found) <= MAX_NUMBERS:
        raise UnsolvedError(f"There are over {MAX_NUMBERS} numbers." if found else "There are no numbers.")
    masked = re.sub(r"\b(Mrs?|Ms|Dr)\.", "", NUMBER.sub("#", text))
    return (_chinese if _CHINESE.search(text) else _english)(masked, list(map(value_of, found)))


def _noun(words: list[str]) -> tuple[str, ...]:
    rest = dropwhile(lambda word: word in ("more", "fewer", "less", "of", "the", "his", "her"), words)
    run = takewhile(lambda word: word.isalpha() and (word == "of" or word not in _BREAKS), rest)
    found = tuple(word for word in run if word != "of")[:3]
    return MONEY if {"dollar", "dollars", "money", "euros"} & set(found) else found


def _is_name(word: str) -> bool:
    return word.istitle() and word.lower() not in _BREAKS and word.lower() not in _OPENERS.split()


def _english(text: str, values: list[Fraction]) -> Story:
    sentences = re.split(r"(?<=[.?!]) ", text)
    asking = [s for s in sentences if "?" in s or re.match(r"(?i)how|what|find|calculate", s)]
    question = re.sub(r"(?i)^.*?(?=\b(how|what)\b)", "", asking[-1], count=1) if asking else ""
    person = next(filter(_is_name, _TOKEN.findall(question)[1:]), "")
    asked = _TOKEN.findall(question.lower())
    item = _noun(asked[2:]) if asked[1:2] in (["many"], ["much"]) else ()
    if not item and "many" not in asked and re.search("[$€£]|dollar", text):
        item = MONEY
    facts: list[Fact] = []
    owner = ""
    for sentence in sentences:
        role = "has"
        for clause in re.split(r"[,;]| (?=and |but |if |so )", sentence):
            tokens = _TOKEN.findall(clause)
            words = [token.lower() for token in tokens]
            subject = takewhile(lambda token: token.lower() not in _VERBS and token != "#", tokens)
            named = next(filter(_is_name, subject), "")
            to_them = re.search(rf"(gave|gives) (him|her #|{person or 'him'})", clause)
            owner = (person or owner) if to_them else named or owner
            said = [_VERBS[word] for word in words if word in _VERBS]
            role = "loses" if "loses" in said else "gains" if "gains" in said else "has" if said else role
            places = [at for at, word in enumerate(words) if word == "#"]
            role = "gains" if to_them else role
            new = [_fact(values[len(facts) + n], words, at, role, owner) for n, at in enumerate(places)]
            facts += _priced(new, clause)
    return Story(text, question, tuple(facts), item, person)


def _fact(value: Fraction, words: list[str], at: int, role: str, owner: str) -> Fact:
    before, after = words[:at], words[at + 1 :]
    item = MONEY if {"$", "€", "£"} & {*before[-1:], *after[:1]} else _noun(after)
    near = list(takewhile(lambda word: word != "#", after))
    left = list(takewhile(lambda word: word != "#", reversed(before)))[::-1]
    marks = [n for n, word in enumerate(left + near) if word in ("each", "every", "per")]
    per: tuple[str, ...] = ()
    if after[:1] == ["times"] and {"as", "than"} & set(near):
        role, item = "times", ()
    elif "than" in near:
        role = "fewer" if {"fewer", "less", "shorter", "younger"} & set(near) else "more"
    elif marks and left[-2:] != ["each", "of"] and not ("#" in before and marks[0] < len(left)):
        role, per = "rate", _noun((left + near)[marks[0] + 1 :])
    elif item == MONEY and {"bought", "buys"} & set(before):
        role = "loses"
    elif "more" in near[:2] and role == "has":
        role = "gains"
    elif role == "has" and {"now", "left", "remain"} & set(left + near):
        role = "ends with"
    return Fact(value, role, owner, item, per, tuple(before[-3:]), tuple(after[:3]))


def _priced(facts: list[Fact], clause: str) -> list[Fact]:
    """Give a clause that states what something costs the meaning of a price."""
    if not facts or facts[-1].item != MONEY:
        return facts
    if len(facts) == 2 and re.search(r"cost|sell|worth|^\W*(\w*每)?#\w*#元", clause):
        return [replace(facts[0], role="batch"), replace(facts[1], role="rate", per=facts[0].item)]
    one = re.search(r"(?i)^\W*an? (.*) (?:costs|sells for|is worth)", clause)
    if one := one or re.search(rf"[一每]({MEASURES})", clause):
        return [*facts[:-1], replace(facts[-1], role="rate", per=tuple(one[1].lower().split()))]
    return facts


def _chinese(text: str, values: list[Fraction]) -> Story:
    """Know an item by its measure word, as a Chinese question does."""

    def measure(rest: str) -> tuple[str, ...]:
        found = re.match(rf"\s*({MEASURES})", rest)
        return () if not found else MONEY if found[1] == "元" else (found[1],)

    clauses = [clause.strip() for clause in re.split("[,.;?!。]", text) if clause.strip()]
    facts: list[Fact] = []
    for clause in clauses:
        subject = re.match(r"(\w{2,3}?)(?:有|花|用)", clause)
        role = "loses" if re.search("花|用", clause) else "has"
        new = [
            Fact(
                value, role, subject[1] if subject else "", measure(after), (), (*before[-3:],), (*after[:3],)
            )
            for at, value in zip(re.finditer("#", clause), values[len(facts) :], strict=False)
            for before, after in [(clause[: at.start()], clause[at.end() :])]
        ]
        facts += _priced(new, clause.replace(" ", ""))
    asked = re.search("(?:幾|几|多少)(.*)", clauses[-1])
    return Story(text, clauses[-1], tuple(facts), measure(asked[1]) if asked else (), "")
