"""Scripts in a small, fixed part of English, and the machine that follows them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from importlib.resources import files
from typing import NamedTuple

from restudy.errors import InputError
from restudy.methods.language.word_problems.formulas import Step, UnsolvedError, calculate, number_value
from restudy.methods.language.word_problems.frames import MONEY, Fact, Story, alike

MAX_DEPTH, MAX_INSTRUCTIONS = 8, 2000
_PLAIN = ("has", "gains", "loses")
_Test = Callable[[Fact, Story], bool]


def _asked(*roles: str) -> _Test:
    return lambda fact, story: fact.role in roles and alike(fact.item, story.item)


def _other(*roles: str) -> _Test:
    return lambda fact, story: fact.role in roles and not alike(fact.item, story.item)


def _of_person(role: str) -> _Test:
    return lambda fact, story: fact.role == role and fact.owner == story.person != ""


#: What a script can find without a finer script.
FACTS: dict[str, _Test] = {
    "amounts": _asked(*_PLAIN),
    "holding": _asked("has"),
    "gains": _asked("gains"),
    "losses": _asked("loses"),
    "final amount": _asked("ends with"),
    "rate": _asked("rate"),
    "group size": _other("rate"),
    "number of groups": _other(*_PLAIN),
    "number shared out": _other(*_PLAIN),
    "money spent": lambda fact, _: fact.item == MONEY and fact.role in ("gains", "loses"),
    "budget": lambda fact, story: fact.item == MONEY != story.item and fact.role in _PLAIN,
    "price": lambda fact, _: fact.item == MONEY and fact.role == "rate",
    "batch size": lambda fact, _: fact.role == "batch",
    "compared amount": lambda fact, story: fact.role in _PLAIN and fact.owner != story.person,
    "excess": _of_person("more"),
    "shortfall": _of_person("fewer"),
    "factor": _of_person("times"),
}
_ARITHMETIC = {
    "add them": "+",
    "subtract the rest from the first": "-",
    "take their difference": "-",
    "multiply them": "*",
    "divide the first by the second": "/",
    "round up": "ceiling",
    "round down": "floor",
}
_OTHERS = ("find the item", "find the people", "expect a whole number")
_HEADING = re.compile(r'to find the (?P<goal>[\w ]+):|when the question says "[^"]+"(?: or "[^"]+")*:')
_FIND = re.compile(r"(for each person, find the|find the|find all|find any|insist on the) (.+)")
_BESIDE = re.compile(r'number (before|after) "(\w+)"')
_TAKE = re.compile(r"take (\d{1,9}(?:\.\d{1,6})?)")
_UNITS = """inch inches|foot feet|yard yards|mile miles|cm centimeters centimetres|meters metres|km kilometers
kilometres|grams|kg kilos kilograms|ounces|pounds|liters litres|ml|seconds|minute minutes|hour hours|day days
|week weeks|cents|dollars"""
_UNIT_OF = {word: names.split()[-1] for names in _UNITS.split("|") for word in names.split()}


class _Script(NamedTuple):
    goal: str
    cues: list[str]
    lines: list[str]


class Scripts:
    """The built-in scripts, after those in ``text``, which therefore come first.

    A script starts with ``When the question says "a" or "b":`` or with ``To find the GOAL:``. Its
    instructions gather numbers (``Find the GOAL``, ``Find all``, ``Find any``, ``Insist on the``, ``For each
    person, find the``, ``Find the number before "word"`` or ``after``, ``Take 2``) and replace them by a
    result (``Add them``, ``Subtract the rest from the first``, ``Take their difference``, ``Multiply them``,
    ``Divide the first by the second``, ``Round up``, ``Round down``). Scripts call each other up to 8 deep.
    """

    def __init__(self, text: str = "", source: str = "The scripts") -> None:
        self._scripts = _parse(text, source) + _parse(built_in(), "The built-in scripts")
        goals = {script.goal for script in self._scripts} | set(FACTS) | {"item", "people"}
        for line in (line for script in self._scripts for line in script.lines):
            if (found := _FIND.fullmatch(line)) and found[2] not in goals and not _BESIDE.fullmatch(found[2]):
                known = ", ".join(sorted(goals - {""}))
                raise InputError(f"{source}: nothing says how to find {found[2]!r}. Known are: {known}.")

    def run(self, story: Story) -> tuple[Fraction, list[Step]]:
        """Return the answer and its steps, or raise ``UnsolvedError`` with the reason."""
        question = story.question.lower().partition(" if ")[0]
        reasons: list[tuple[int, int, UnsolvedError]] = []
        for script in self._scripts:
            if any(re.search(rf"(?<![a-z]){re.escape(cue)}", question) for cue in script.cues):
                attempt = _Attempt(story, self._scripts)
                try:
                    return attempt.answer(script), attempt.steps
                except UnsolvedError as reason:
                    if reason.final:
                        raise
                    reasons.append((-len(attempt.used), len(reasons), reason))
        raise min(reasons)[2] if reasons else UnsolvedError("No script fits this question.")


def built_in() -> str:
    """Return the text of the built-in scripts."""
    return files(__package__).joinpath("scripts.txt").read_text(encoding="utf-8")


def _parse(text: str, source: str) -> list[_Script]:
    scripts: list[_Script] = []
    for number, written in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        line = " ".join(re.sub("[“”„]", '"', written).lower().split()).removesuffix(".")
        if not line or line.startswith("#"):
            continue
        if heading := _HEADING.fullmatch(line):
            scripts.append(_Script(heading["goal"] or "", re.findall('"([^"]+)"', line), []))
        elif scripts and (line in (*_ARITHMETIC, *_OTHERS) or _FIND.fullmatch(line) or _TAKE.fullmatch(line)):
            scripts[-1].lines.append(line)
        else:
            raise InputError(
                f"{source}, line {number}: {written.strip()[:60]!r} is not understood. Start a script with "
                f'When the question says "word":, then use find the ..., take 2, {", ".join(_ARITHMETIC)}.'
            )
    return scripts


@dataclass
class _Attempt:
    story: Story
    scripts: list[_Script]
    steps: list[Step] = field(default_factory=list)
    used: list[int] = field(default_factory=list)
    done: int = 0

    def answer(self, script: _Script) -> Fraction:
        value, story = self.follow(script, "", 0), self.story
        owners = {story.facts[at].owner for at in self.used}
        for at, fact in enumerate(story.facts):
            bystander = fact.role == "has" and owners == {story.person} and fact.owner not in ("", *owners)
            unrelated = fact.role == "has" and not any(
                alike(fact.item, story.facts[other].item + story.facts[other].per) for other in self.used
            )
            if at not in self.used and not (bystander or unrelated):
                raise UnsolvedError(f"No script explains the number {fact.value}.")
        if value < 0 or not any(step.formula for step in self.steps):
            raise UnsolvedError("The result is negative." if value < 0 else "A second number is missing.")
        return value

    def follow(self, script: _Script, person: str, depth: int) -> Fraction:
        values: list[Fraction] = []
        first = len(self.used)
        people = list(dict.fromkeys(fact.owner for fact in self.story.facts if fact.owner))
        for line in script.lines:
            self.done += 1
            if depth > MAX_DEPTH or self.done > MAX_INSTRUCTIONS:
                raise UnsolvedError(f"The scripts for the {script.goal} call each other forever.", final=True)
            if line == "find the item":
                named = self.story.item or next((f.item for f in self.story.facts if f.item != MONEY), ())
                self.story = replace(self.story, item=named)
                self.steps.append(Step(f"The question is about {' '.join(named) or 'one kind of thing'}"))
            elif line == "find the people":
                if len(people) < 2:
                    raise UnsolvedError("The second person is missing.")
                self.steps.append(Step(f"The people are {' and '.join(people)}"))
            elif line == "expect a whole number":
                if any(value.denominator > 1 for value in values) and self.story.item != MONEY:
                    raise UnsolvedError("The division leaves a remainder.")
            elif line in _ARITHMETIC:
                goal = f" to get {_whose(person)} {script.goal}" * bool(script.goal)
                values = [self.combine(line, values, self.used[first:], goal)]
            elif taken := _TAKE.fullmatch(line):
                values.append(number_value(taken[1]))
            elif found := _FIND.fullmatch(line):
                for someone in people if "each person" in found[1] else [person]:
                    values += self.find(found[1], found[2], someone, depth)
        if len(values) != 1:
            raise UnsolvedError("A script must end with one number.")
        return values[0]

    def combine(self, line: str, values: list[Fraction], used: list[int], goal: str) -> Fraction:
        sign = _ARITHMETIC[line]
        needed = 1 if "round" in line else 2 if sign in "*/" or "difference" in line else len(values)
        if not values or len(values) != needed:
            raise UnsolvedError(f"To {line}, I need {max(needed, 1)} numbers and found {len(values)}.")
        facts = [self.story.facts[at] for at in used]
        units = sorted({_UNIT_OF[word] for fact in facts for word in fact.item[:1] if word in _UNIT_OF})
        if sign in "+-" and len(units) > 1 and all(fact.role != "rate" for fact in facts):
            raise UnsolvedError(f"The units clash: {' and '.join(units)}.", final=True)
        if "round" in line:
            return calculate(sign, values, self.steps)
        value, *rest = sorted(values, reverse=True) if "difference" in line else values
        verb = "Subtract" if sign == "-" else line.split()[0].title()
        for other in rest:
            value = calculate(sign, [value, other], self.steps, verb + goal)
        return value

    def find(self, how: str, goal: str, person: str, depth: int) -> list[Fraction]:
        steps, used = len(self.steps), len(self.used)
        for script in (script for script in self.scripts if script.goal == goal):
            try:
                return [self.follow(script, person, depth + 1)]
            except UnsolvedError as reason:
                if reason.final:
                    raise
                del self.steps[steps:], self.used[used:]
        places = [at for at in self.matching(goal, person) if at not in self.used]
        own = [at for at in places if self.story.facts[at].owner == self.story.person]
        places = own if how.endswith("the") and len(own) == 1 and goal == "holding" else places
        if not places and how != "find any":
            raise UnsolvedError(
                f"I cannot find {_whose(person) if 'each' in how else 'the'} {goal}.", final="insist" in how
            )
        if len(places) > 1 and how.endswith("the"):
            raise UnsolvedError(f"More than one number could be the {goal}.")
        self.used += places
        for fact in (self.story.facts[at] for at in places):
            whose = _whose(fact.owner if fact.role in _PLAIN else "")
            self.steps.append(Step(f"From the story, {whose} {goal}", "", fact.value))
        return [self.story.facts[at].value for at in places]

    def matching(self, goal: str, person: str) -> list[int]:
        facts = enumerate(self.story.facts)
        if beside := _BESIDE.fullmatch(goal):
            return [at for at, f in facts if beside[2] in (f.after if beside[1] == "before" else f.before)][
                :1
            ]
        test = FACTS.get(goal, lambda *_: False)
        return [
            at for at, f in facts if test(f, self.story) and (person in ("", f.owner) or f.role not in _PLAIN)
        ]


def _whose(person: str) -> str:
    return f"{person}'s" if person else "the"
