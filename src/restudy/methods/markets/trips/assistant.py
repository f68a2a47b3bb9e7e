"""Requests in plain English: rules tell what is wanted, and a classifier takes over where none fits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline

from restudy.errors import InputError
from restudy.methods.markets.trips.geography import BY_MODE
from restudy.methods.markets.trips.guide import Guide
from restudy.methods.markets.trips.itinerary import plan_route
from restudy.methods.markets.trips.text import plain, words

MAX_REQUEST_CHARACTERS = 1000
_LONGEST_NAME = 12
_LIMIT = re.compile(r"(\d+(?:[.,]\d+)?) ?(km|kilomet\w+|m|met(?:re|er)s?|min(?:ute)?s?|h|hours?)\b", re.I)
_MODES = {"foot": "foot|walk|walking", "bicycle": "bike|bicycle|cycling", "car": "car|drive|driving"}
_RULES = {
    "similar": r"\b(similar|alike|resembl\w+)\b",
    "route": r"\b(route|itinerary|trip|tour)\b.* X\b.* X\b",
    "recommend": r"\b(recommend\w*|suggest\w*|interesting)\b",
    "find": r"^(find|list|search)\b|\b(near|within)\b",
}
# Written for this classifier. X stands for a name.
_EXAMPLES = {
    "find": "where can i eat|are there any caves in X|show me the churches of X|i am looking for a museum|"
    "which castles are in X|any hotels around X|i need a place to sleep|is there a waterfall close to X|"
    "where is X|do you have galleries|i want to see a lake|what museums does X have",
    "similar": "more places like X|anything else like X|i want something of the same kind as X|"
    "what compares to X|other sights such as X|another one like X|what is comparable with X",
    "recommend": "what should i see next|i have been to X what now|what is worth a visit in X|"
    "where should we go|i liked X and X what else|what are the highlights of X|best things to do in X|"
    "what must i not miss|any ideas",
    "route": "take me to X and X|in what order should i visit X X and X|how do i get from X to X|"
    "the shortest way through X X X|directions from X to X|plan a walk past X and X|connect X with X",
    "unknown": "what is the weather tomorrow|book me a flight|tell me a joke|hello how are you|"
    "what time is it|thank you|who won the match|i forgot my password|how much is a euro in dollars|"
    "cancel my order|who are you",
}
_WANTS = {"eat": "restaurant", "sleep": "hotel", "drink": "bar"}
_NEAR = frozenset(["near", "within", "around", "close", "nearby", "next"])
_SMALL_TALK = """a about all am an and any anything are at attraction attractions be by can could do does find
for from give go have here i in inside interest is it list looking me most my need of on or place places
please points region s search see show sight sights some something tell that the there things to us visit
want we what where which with you"""
_IDLE = _NEAR.union(_SMALL_TALK.split(), *(said.split("|") for said in _MODES.values()))
_HELP = (
    "I can find sights, name similar ones, recommend some, or order them into a route. Try: museums near me."
)


@dataclass(frozen=True)
class Reply:
    """An answer. Its ``intent`` is ``find``, ``similar``, ``recommend``, ``route`` or ``unknown``."""

    intent: str
    text: str
    places: pd.DataFrame = field(default_factory=pd.DataFrame)


def ask(guide: Guide, request: str, *, here: str = "") -> Reply:
    """Answer a request. ``here`` names the sight or town where the asker is, for "near me".

    Names are matched against the catalogue, and distances and times by their units. The words that are left
    are sought in the descriptions, and may be Slovene or German. What cannot be answered gets a reply too.
    """
    if len(request) > MAX_REQUEST_CHARACTERS:
        return Reply("unknown", f"Please keep a request under {MAX_REQUEST_CHARACTERS:,} characters.")
    pattern, names = _mask_names(guide, words(_LIMIT.sub(" ", request)))
    sentence = plain(" ".join(pattern)).replace("\0", "X")
    keywords = [word for word in pattern if plain(word) not in _IDLE and word != "\0" and not word.isdigit()]
    keywords = [_WANTS.get(word.lower(), word) for word in keywords]
    intent = next((name for name, rule in _RULES.items() if re.search(rule, sentence)), None)
    if intent is None and len(keywords) and len(guide.find(" ".join(keywords))):
        intent = "find"
    intent = intent or ("find" if sentence == "X" else str(_classifier().predict([sentence])[0]))
    count = next((int(word) for word in pattern if word.isdecimal() and int(word)), 5)
    try:
        if intent == "route":
            return _route(guide, [name for _, name in names])
        for lead, word in pairwise(pattern):
            if lead in ("in", "near", "of", "to") and word.istitle() and guide.find(word).empty:
                return Reply(intent, f"I know of no place called {word}.")
        where, sights = _arguments(guide, request, sentence, names, here)
        if intent == "find":
            found = guide.find(" ".join(keywords or sights), **where)
        elif intent == "similar" and sights:
            found = guide.similar(sights[0], by="visitors" if "visitors" in sentence else "description")
        elif intent == "recommend":
            found = guide.recommend(sights)
        else:
            return Reply("unknown", f"Sorry, I did not understand that. {_HELP}")
        if intent != "find":
            found = found[found.index.isin(guide.find(**where).index)]
            topics = [set(guide.find(word).index) for word in keywords] if intent == "recommend" else []
            for topic in filter(None, topics):
                found = found[found.index.isin(topic)]
    except InputError as error:
        return Reply(intent, str(error))
    if found.empty:
        return Reply(intent, "I found nothing that matches.")
    more = f", and {len(found) - count} more" if intent == "find" and len(found) > count else ""
    return Reply(
        intent, f"{_listed(guide, found[:count])}{more}.", found if intent == "find" else found[:count]
    )


def _mask_names(guide: Guide, tokens: list[str]) -> tuple[list[str], list[tuple[str, str]]]:
    """Swap each longest known name for a mark, and return the names, each with the words before it."""
    pattern: list[str] = []
    names, start, lead = [], 0, 0
    while start < len(tokens):
        for end in range(min(len(tokens), start + _LONGEST_NAME), start, -1):
            key = tuple(map(plain, tokens[start:end]))
            is_sight = key in guide.sights_by_name and not _is_common_word(guide, key)
            if is_sight or key in guide.areas_by_name or key in guide.towns_by_name:
                names.append((plain(" ".join(pattern[lead:])), " ".join(tokens[start:end])))
                pattern.append("\0")
                start, lead = end, len(pattern)
                break
        else:
            pattern.append(tokens[start])
            start += 1
    return pattern, names


def _is_common_word(guide: Guide, key: tuple[str, ...]) -> bool:
    """Tell the 5 of "5 museums" from the sight with that id, and "museum" from the one that is called so."""
    return len(key) == 1 and (key[0].isdigit() or key[0] in _IDLE or len(guide.find(key[0])) > 3)


def _arguments(
    guide: Guide, request: str, sentence: str, names: Sequence[tuple[str, str]], here: str
) -> tuple[dict[str, Any], list[str]]:
    """Return the limits on place, as :meth:`Guide.find` takes them, and the other names."""
    where: dict[str, Any] = {}
    sights = []
    for lead, name in names:
        key = tuple(plain(name).split())
        if _NEAR.intersection(lead.split()) - {"next"} or lead.endswith(("next to", "from")):
            where["near"] = name
        elif key in guide.areas_by_name or key in guide.towns_by_name:
            where["inside"] = name
        else:
            sights.append(name)
    if limit := _LIMIT.search(request):
        amount, unit = float(limit[1].replace(",", ".")), limit[2].lower()
        if unit.startswith(("min", "h")):
            where["minutes"] = amount * (60 if unit.startswith("h") else 1)
        else:
            where["metres"] = amount * (1000 if unit.startswith("k") else 1)
        where["mode"] = next(
            (mode for mode, said in _MODES.items() if re.search(rf"\b({said})\b", sentence)), ""
        )
    if "near" not in where and (
        limit or re.search(r"\b(nearby|(near|around|close to) (me|us|here))\b", sentence)
    ):
        if not here:
            raise InputError("I do not know where you are. Name a sight or a town to look near.")
        where["near"] = here
    return where, sights


def _route(guide: Guide, names: list[str]) -> Reply:
    if len(names) < 2:
        return Reply("route", "Name two or more sights that I know, and I will put them in order.")
    trip = plan_route(guide, names, round_trip=False)
    stops = guide.places.loc[trip.path]
    travel = f"{trip.timetable['travel'].sum():.0f} minutes of travel {BY_MODE[guide.mode]}"
    return Reply("route", f"{_listed(guide, stops, ', then ')}: {travel}.", stops)


def _listed(guide: Guide, places: pd.DataFrame, separator: str = ", ") -> str:
    shared = guide.places["name"].duplicated(keep=False)[places.index] & (places["town"] != "")
    return separator.join(places["name"].mask(shared, places["name"] + " (" + places["town"] + ")"))


@cache
def _classifier() -> Pipeline:
    examples = [(text, intent) for intent, texts in _EXAMPLES.items() for text in texts.split("|")]
    features = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), lowercase=False)
    return make_pipeline(features, LogisticRegression(C=30)).fit(*zip(*examples, strict=True))
