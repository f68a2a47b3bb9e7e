"""Formulas as trees of exact fractions. They are parsed by a grammar and never run as code."""

import math
import operator
import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, LarkError, Token

from restudy.errors import InputError

MAX_LENGTH, MAX_DEPTH, MAX_DIGITS, MAX_RESULT_BITS = 300, 20, 18, 400
#: A constant, the place of one of a story's numbers (an ``int``), or an operation followed by its operands.
Formula = Any
OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "floor": math.floor,
    "ceiling": math.ceil,
}
_VERBS = {"+": "Add", "-": "Subtract", "*": "Multiply", "/": "Divide", "floor": "Round down"}
_GRAMMAR = r"""
?start: product | start PLUS product
?product: atom | product TIMES atom
?atom: NUMBER | "(" start ")"
PLUS: "+" | "-"
TIMES: "*" | "/"
NUMBER: /[0-9]+\([0-9]+\/[0-9]+\)|([0-9]+(\.[0-9]+)?|\.[0-9]+)%?/
%ignore " "
"""


class UnsolvedError(Exception):
    """Why there is no answer. A ``final`` reason rules out every other attempt."""

    def __init__(self, reason: str, *, final: bool = False) -> None:
        super().__init__(reason)
        self.final = final


class Step(NamedTuple):
    """One line of an explanation. If it calculates, ``formula`` gives ``value``."""

    text: str
    formula: str = ""
    value: Fraction | None = None

    def __str__(self) -> str:
        if self.value is None:
            return f"{self.text}."
        return f"{self.text}: {self.formula}{' = ' * bool(self.formula)}{written(self.value)}."


def written(value: Fraction) -> str:
    """Write a number exactly: as a short decimal if it is one, or else as a fraction."""
    if value.denominator > 1 and 10_000 % value.denominator == 0 and abs(value) < 1e10:
        return str(float(value))
    return str(value)


def number_value(text: str) -> Fraction:
    """Read ``12``, ``0.5``, ``20%``, ``(1/5)`` or the mixed numbers ``3(1/2)`` and ``3 1/2``."""
    if sum(map(str.isdigit, text)) > MAX_DIGITS:
        raise UnsolvedError(f"A number has over {MAX_DIGITS} digits.", final=True)
    try:
        parts = map(Fraction, re.findall(r"[\d./]+", text))
        return sum(parts, Fraction()) / (100 if "%" in text else 1)
    except ZeroDivisionError:
        raise UnsolvedError("A fraction divides by zero.", final=True) from None


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def parse_formula(text: str) -> Formula:
    """Parse ``+ - * /``, brackets and numbers. A leading ``x=`` and a closing ``=result`` are passed over.

    A formula has at most 300 characters, 20 levels of operations and 18 digits in a number.
    """

    def build(node: Any, depth: int) -> Formula:
        if isinstance(node, Token):
            return number_value(node)
        if depth >= MAX_DEPTH:
            raise InputError(f"The formula is nested over {MAX_DEPTH} deep.")
        left, sign, right = node.children
        return str(sign), build(left, depth + 1), build(right, depth + 1)

    if len(text) > MAX_LENGTH:
        raise InputError(f"The formula has over {MAX_LENGTH} characters.")
    body = re.sub(r"^['\s]*[xX]?\s*=", "", unicodedata.normalize("NFKC", text)).partition("=")[0]
    try:
        return build(_parser().parse(body.translate(str.maketrans("×xX·÷:−–[],", "****//--()."))), 0)
    except LarkError:
        raise InputError("The formula may hold only numbers, brackets and + - * /.") from None
    except UnsolvedError as error:
        raise InputError(str(error)) from None


def calculate(sign: str, operands: Sequence[Fraction], steps: list[Step] | None, text: str = "") -> Fraction:
    """Do one operation, and note it among the steps."""
    if sign == "/" and not operands[1]:
        raise UnsolvedError("This would divide by zero.", final=True)
    value = Fraction(OPERATIONS[sign](*operands))
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > MAX_RESULT_BITS:
        raise UnsolvedError("The numbers grow too large.", final=True)
    if steps is not None:
        shown = [f"({part})" if re.search("[-/]", part) else part for part in map(written, operands)]
        formula = f" {sign} ".join(shown) if len(shown) > 1 else f"{sign}({written(operands[0])})"
        steps.append(Step(text or _VERBS.get(sign, "Round up"), formula, value))
    return value


def evaluate(formula: Formula, numbers: Any = (), steps: list[Step] | None = None) -> Fraction:
    """Work a formula out exactly.

    >>> evaluate(parse_formula("x=(1/5)+20%"))
    Fraction(2, 5)
    """
    if isinstance(formula, tuple):
        return calculate(formula[0], [evaluate(part, numbers, steps) for part in formula[1:]], steps)
    return Fraction(numbers[formula]) if isinstance(formula, int) else formula
