"""ProBMoT's language for libraries (``.pbl``) and models (``.pbm``). It is parsed, and never run."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, NoReturn

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from restudy.errors import InputError, nearest
from restudy.methods.models.process_models.expressions import FUNCTIONS, Expression, walk

MAX_CHARACTERS = 1_000_000
MAX_FORMULA_DEPTH = 100

_GRAMMAR = r"""
library: "library" NAME ";" ("template" (entity | template))*
model: ["incomplete"] "model" NAME ":" NAME ";" (entity | process)*
entity: "entity" NAME [":" NAME] body
template: "process" NAME [parameters] [":" NAME] body
process: "process" NAME arguments ":" NAME body

parameters: "(" _list{parameter} ")" -> items
parameter: NAME ":" NAME [range]
arguments: "(" _list{argument} ")" -> items
?argument: subject | "[" _list{NAME} "]" -> items
body: "{" (section ";"?)* "}" ";"? -> items
section: (VARS | CONSTS) ":" _list{declaration} | EQUATIONS ":" _list{equation} | PROCESSES ":" _list{use}
declaration: NAME [properties] ["=" value [properties]]
properties: "{" (property (";" | ",")?)* "}" -> items
property: NAME ":" (value | range | STRING) -> items
?value: signed | NAME
range: "<" bound ["," bound] ">"
?bound: signed | NAME -> word_bound | "-" NAME -> negative_word_bound
?signed: "+"? NUMBER -> number | "-" NUMBER -> negative_number
use: NAME [arguments] -> items

equation: "td" "(" name ")" "=" sum -> rate | name "=" sum -> assignment
?sum: product | sum (PLUS | MINUS) product -> infix
?product: factor | product (TIMES | OVER) factor -> infix
?factor: atom | "-" factor -> negate | "+" factor | atom "^" factor -> power
?atom: NUMBER -> number | name | "(" sum ")" | NAME "(" sum ("," sum)* ")" -> call
name: subject ("." NAME)*
?subject: NAME | "<" NAME ":" NAME ">" -> each
_list{item}: (item ("," item)* ","?)?

VARS: "vars"
CONSTS: "consts"
EQUATIONS: "equations"
PROCESSES: "processes"
PLUS: "+"
MINUS: "-"
TIMES: "*"
OVER: "/"
NAME: /[^\W\d]\w*/
STRING: /"[^"\n]*"/
%import common.NUMBER
%ignore /\s+/
%ignore /\/\/[^\r\n]*/
%ignore /\/\*(.|\n)*?\*\//
"""


class Equation(NamedTuple):
    """A contribution to a variable or, if ``is_rate``, to its rate of change."""

    target: str
    is_rate: bool
    formula: Expression


@dataclass
class Block:
    """An entity or a process, be it a template or an instance. Its names remember where they were written."""

    name: str
    parent: str | None
    arguments: list[Any] = field(default_factory=list)
    vars: dict[str, dict[str, Any]] = field(default_factory=dict)
    consts: dict[str, dict[str, Any]] = field(default_factory=dict)
    equations: list[Equation] = field(default_factory=list)
    processes: list[Any] = field(default_factory=list)


@dataclass
class Document:
    """A parsed library or model."""

    name: str
    entities: dict[str, Block]
    processes: dict[str, Block]
    source: str = ""

    def refuse(self, word: str, problem: str) -> NoReturn:
        """Raise an error that points at a word of this file."""
        place = f", line {word.line}, column {word.column}" if isinstance(word, Token) else ""
        raise InputError(f"{self.source}{place}: {problem}.")

    def require(self, word: str, known: Iterable[str], what: str, name: str = "") -> None:
        """Refuse a word, or the ``name`` that it stands for, unless it is among the known ones."""
        name = str(name or word)
        if name not in known:
            hint = f". The nearest is {str(nearest(name, known))!r}" if known else ""
            self.refuse(word, f"there is no {what} {name!r}{hint}")


def parse_library(text: str, source: str = "The library") -> Document:
    """Parse a library of templates. ``source`` names it in errors, which give line and column."""
    return _parse(text, "library", source)


def parse_model(text: str, source: str = "The model") -> Document:
    """Parse a model, complete or not. ``source`` names it in errors, which give line and column."""
    return _parse(text, "model", source)


def parse_formula(text: str, source: str) -> Expression:
    return _parse(text, "sum", source)


class _WordError(Exception):
    """A word that the grammar allows and the language does not."""


def _parse(text: str, start: str, source: str) -> Any:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{source} is over the limit of {MAX_CHARACTERS:,} characters.")
    try:
        parsed: Any = _parser().parse(text.removeprefix("\ufeff"), start=start)
    except UnexpectedInput as error:
        raise InputError(f"{source}, line {error.line}, column {error.column}: {_explain(error)}.") from None
    except _WordError as error:
        Document("", {}, {}, source).refuse(*error.args)
    if isinstance(parsed, Document):
        parsed.source = source
    elif _too_deep(parsed):
        raise InputError(f"{source}: the formula nests more than {MAX_FORMULA_DEPTH} deep.")
    return parsed


def _explain(error: Any) -> str:
    found = str(getattr(error, "token", None) or getattr(error, "char", ""))
    if found == "compartment":
        return "compartments are not supported. Declare their entities and processes at the top level"
    spelt = {terminal.name: repr(terminal.pattern.value) for terminal in _parser().terminals}
    spelt |= {"NAME": "a name", "NUMBER": "a number", "STRING": "quoted text", "$END": "the end"}
    wanted = sorted(spelt[name] for name in getattr(error, "accepts", None) or () if name in spelt)
    problem = f"{found[:30]!r} does not belong here" if found else "the text ends too early"
    return problem + (f". Expected {' or '.join(wanted)}" if wanted else "")


def _too_deep(formula: Expression) -> bool:
    return any(depth > MAX_FORMULA_DEPTH for _, depth in walk(formula))


def _by_name(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    named = {}
    for name, item in pairs:
        if name in named:
            raise _WordError(name, f"{str(name)!r} is declared twice")
        named[name] = item
    return named


def _block(name: str, parent: str | None, arguments: Any, sections: list[Any]) -> Block:
    def items(kind: str) -> list[Any]:
        return [item for heading, *listed in sections if heading == kind for item in listed]

    variables, constants = _by_name(items("vars")), _by_name(items("consts"))
    return Block(name, parent, arguments or [], variables, constants, items("equations"), items("processes"))


def _equation(target: str, is_rate: bool, formula: Expression) -> Equation:
    if _too_deep(formula):
        raise _WordError(target, f"the formula nests more than {MAX_FORMULA_DEPTH} deep. Split it")
    return Equation(target, is_rate, formula)


@v_args(inline=True)
class _Builder(Transformer):
    def library(self, name: str, *blocks: tuple[str, Block]) -> Document:
        entities, processes = (
            _by_name((block.name, block) for kind, block in blocks if kind == wanted)
            for wanted in ("entity", "process")
        )
        return Document(name, entities, processes)

    def model(self, name: str, _library: str, *blocks: tuple[str, Block]) -> Document:
        _by_name((block.name, block) for _, block in blocks)
        return self.library(name, *blocks)

    def entity(self, name: str, parent: str | None, body: list[Any]) -> tuple[str, Block]:
        return "entity", _block(name, parent, None, body)

    def process(self, name: str, arguments: Any, parent: str | None, body: list[Any]) -> tuple[str, Block]:
        return "process", _block(name, parent, arguments, body)

    def declaration(self, name: str, before: Any, value: Any, after: Any) -> tuple[str, dict[str, Any]]:
        properties = dict([*(before or []), *(after or []), ("value", value)])
        for key in ("value", "initial"):
            if properties.get(key) in (None, "null"):
                properties.pop(key, None)
            elif not isinstance(properties[key], float):
                raise _WordError(name, f"the {key} of {str(name)!r} must be a number or null")
        for key in ("range", "fit_range"):
            ends = properties.get(key, (0, 0))
            if not isinstance(ends, tuple) or ends[0] > ends[1]:
                raise _WordError(name, f"the {key} of {str(name)!r} must be <low, high>, in that order")
        return name, properties

    def items(self, *items: Any) -> list[Any]:
        return list(items)

    template, section, parameter = process, items, items

    def range(self, low: float, high: float | None) -> tuple[float, float]:
        return low, low if high is None else high

    def number(self, text: str) -> float:
        return float(text)

    def negative_number(self, text: str) -> float:
        return -float(text)

    def word_bound(self, word: str) -> float:
        if word.lower() not in ("inf", "infinity"):
            raise _WordError(word, f"{str(word)!r} is not a number")
        return float("inf")

    def negative_word_bound(self, word: str) -> float:
        return -self.word_bound(word)

    def rate(self, target: str, formula: Expression) -> Equation:
        return _equation(target, True, formula)

    def assignment(self, target: str, formula: Expression) -> Equation:
        return _equation(target, False, formula)

    def infix(self, left: Expression, operation: str, right: Expression) -> Expression:
        return str(operation), left, right

    def negate(self, operand: Expression) -> Expression:
        return "neg", operand

    def power(self, base: Expression, exponent: Expression) -> Expression:
        return "pow", base, exponent

    def call(self, function: str, *operands: Expression) -> Expression:
        if function not in FUNCTIONS:
            raise _WordError(function, f"{str(function)!r} is none of the functions {', '.join(FUNCTIONS)}")
        if len(operands) != FUNCTIONS[function]:
            raise _WordError(function, f"{function} takes {FUNCTIONS[function]}, not {len(operands)}, values")
        return str(function), *operands

    def name(self, first: Token, *rest: str) -> str:
        return first.update(value=".".join([first, *rest]))

    def each(self, member: Token, group: str) -> str:
        return member.update(value=f"{member}:{group}")


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", start=["library", "model", "sum"], transformer=_Builder())
