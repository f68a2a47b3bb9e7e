"""A problem written as formulas in a text file. It is parsed by a grammar, and never run as code."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from restudy.errors import InputError, nearest
from restudy.methods.optimisation.evolution.problems import Designs, Floats, Population
from restudy.toolkit.files import read_text

MAX_CHARACTERS = 200_000
MAX_TERMS = 2000
_CELLS_AT_ONCE = 100_000

_GRAMMAR = r"""
?start: NAME "from"i formula "to"i formula [WHOLE] -> variable
    | NAME "=" formula -> definition
    | SENSE [NAME "="] formula -> objective
    | ("subject"i "to"i)? formula (RELATION formula)+ -> constraint
?formula: product | formula (PLUS | MINUS) product -> infix
?product: factor | product (TIMES | OVER) factor -> infix
?factor: atom | MINUS factor -> negate | "+" factor | atom POWER factor -> infix
?atom: NUMBER -> number | NAME -> name | "(" formula ")" | NAME "(" formula ("," formula)* ")" -> call
SENSE.2: /m(in|ax)imi[sz]e\b/i
WHOLE: "integer"i
RELATION: "<=" | ">=" | "<" | ">"
PLUS: "+"
MINUS: "-"
POWER.2: "^" | "**"
TIMES: "*"
OVER: "/"
NAME: /[^\W\d]\w*/
%import common.NUMBER
%ignore /\s+/
"""
_TYPESET = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "≤": "<=", "≥": ">=", "²": "^2", "³": "^3"})
_INFIX = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power, "**": np.power}
_UNARY = ["exp", "log", "log10", "sqrt", "sin", "cos", "tan", "tanh", "abs", "sign", "floor", "ceil"]
_SUM = (lambda values: np.atleast_2d(values).sum(axis=1, keepdims=True), 1)
_FUNCTIONS: dict[str, tuple[Any, int]] = {name: (getattr(np, name), 1) for name in _UNARY} | {
    "min": (np.minimum, 2),
    "max": (np.maximum, 2),
    "sum": _SUM,
}

# Postfix: a number, a name, or a function with its count of operands. So nesting needs no recursion.
Program = list[Any]


@v_args(inline=True)
class _ToPostfix(Transformer):
    def number(self, token: Token) -> Program:
        return [float(token)]

    def name(self, token: Token) -> Program:
        return [str(token)]

    def negate(self, _: Token, operand: Program) -> Program:
        return [*operand, (np.negative, 1)]

    def infix(self, left: Program, sign: Token, right: Program) -> Program:
        if len(left) + len(right) > MAX_TERMS:
            raise InputError(f"a formula may have {MAX_TERMS} terms. Name its parts on lines of their own")
        return [*left, *right, (_INFIX[sign], 2)]

    def call(self, name: Token, *operands: Program) -> Program:
        if name not in _FUNCTIONS:
            raise InputError(f"there is no function {str(name)!r}. There are {', '.join(_FUNCTIONS)}")
        if len(operands) != _FUNCTIONS[name][1]:
            raise InputError(f"{name} takes {_FUNCTIONS[name][1]} value(s), not {len(operands)}")
        return [*(step for operand in operands for step in operand), _FUNCTIONS[name]]


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_ToPostfix())


def _run(program: Program, values: Mapping[str, Any], summed: list[Any] | None = None) -> Any:
    stack: list[Any] = []
    for step in program:
        if step is _SUM and summed is not None:
            summed.append(stack[-1])
        if isinstance(step, tuple):
            stack[-step[1] :] = [step[0](*stack[-step[1] :])]
        elif isinstance(step, str) and step not in values:
            raise InputError(f"{step!r} is not defined above. The nearest name is {nearest(step, values)!r}")
        else:
            stack.append(values[step] if isinstance(step, str) else step)
    return stack[0]


@dataclass
class Formulas:
    """A problem's formulas. Called on designs it gives objectives and constraints, as a problem's function.

    Attributes
    ----------
    variables
        Each variable's lower bound, upper bound, and whether it is whole.
    signs
        For each objective's name, 1 if it is minimised and -1 if it is maximised.
    columns
        Numbers with one value for each item. Where there are any, ``x`` is the design, an amount of each.
    """

    columns: Mapping[str, Floats] = field(default_factory=dict)
    variables: dict[str, tuple[float, float, bool]] = field(default_factory=dict)
    signs: dict[str, int] = field(default_factory=dict)
    _named: dict[str, Program] = field(default_factory=dict)
    _constraints: list[tuple[str, Program]] = field(default_factory=list)

    def __call__(self, designs: Designs) -> tuple[Floats, Floats]:
        scores = np.empty((len(designs), len(self.signs) + len(self._constraints)))
        step = max(1, _CELLS_AT_ONCE // designs.shape[1])
        for start in range(0, len(designs), step):
            for column, result in enumerate(self._results(designs[start : start + step])):
                scores[start : start + step, column] = np.ravel(result)
        return scores[:, : len(self.signs)], scores[:, len(self.signs) :]

    def summands(self, designs: Designs) -> list[Floats]:
        """Return what each ``sum`` that depends on the design adds up, of shape (design, item)."""
        summed: list[Any] = []
        self._results(designs, summed)
        return [terms for terms in summed if np.shape(terms) == designs.shape]

    def table(self, found: Population) -> pd.DataFrame:
        """List designs by their named variables and their objectives, with the signs as written."""
        table = pd.DataFrame(found.objectives * list(self.signs.values()), columns=list(self.signs))
        named = {
            name: found.designs[:, column].astype(int if whole else float)
            for column, (name, (_, _, whole)) in enumerate(self.variables.items())
        }
        return pd.DataFrame(dict(table) | named)

    def infeasible(self, tried: Population) -> InputError:
        """Make the error for a search that met no feasible design, from its last population."""
        gaps = tried.violations[tried.violations.sum(axis=1).argmin()]
        broken = [
            f"`{text}` by {gap:.4g}" for (text, _), gap in zip(self._constraints, gaps, strict=True) if gap
        ]
        return InputError(
            f"No design that was tried meets every constraint. The nearest misses {', '.join(broken[:5])}. "
            "Loosen the constraints or the bounds, or search for longer."
        )

    def _results(self, designs: Designs, summed: list[Any] | None = None) -> list[Any]:
        values = self._inputs(designs.astype(float))
        with np.errstate(all="ignore"):
            for name, program in self._named.items():
                values[name] = _run(program, values, summed)
            limits = [_run(program, values, summed) for _, program in self._constraints]
        return [values[name] * sign for name, sign in self.signs.items()] + limits

    def _inputs(self, designs: Floats) -> dict[str, Any]:
        if self.columns:
            return {"pi": np.pi, **self.columns, "x": designs}
        return {"pi": np.pi} | {name: designs[:, [at]] for at, name in enumerate(self.variables)}

    def _add(self, line: str, known: dict[str, Any]) -> None:
        """Take in one line. ``known`` holds a sample value of each name, which shows its shape."""
        tree: Any = _parser().parse(line.translate(_TYPESET))
        parts = tree.children
        if tree.data == "constraint":
            for left, relation, right in zip(parts[:-1:2], parts[1::2], parts[2::2], strict=True):
                program = [*(left + right if "<" in relation else right + left), (np.subtract, 2)]
                _require_single(_run(program, known))
                self._constraints.append((line, program))
            return
        if tree.data == "objective":
            sense, name, program = parts
            _require_single(_run(program, known))
            is_bare = len(program) == 1 and isinstance(program[0], str)
            name = name or (program[0] if is_bare else f"objective_{len(self.signs) + 1}")
            self.signs[str(name)] = 1 if sense.lower().startswith("min") else -1
            if program == [name]:
                return
            parts = [name, program]
        name = str(parts[0])
        if name in known and name != "pi":
            raise InputError(f"{name!r} is defined already")
        if tree.data == "variable":
            low, high = (_run(end, known) for end in parts[1:3])
            if self.columns:
                raise InputError("with a table of items the one variable is x, and the table has its bounds")
            if np.ndim(low) or np.ndim(high) or not -np.inf < low <= high < np.inf:
                raise InputError("the bounds must be fixed numbers, with the lower one first")
            self.variables[name], known[name] = (low, high, bool(parts[3])), np.ones((1, 1))
        else:
            self._named[name], known[name] = parts[1], _run(parts[1], known)


def _require_single(sample: Any) -> None:
    if np.size(sample) > 1:
        raise InputError("this gives a number for each item. Add them up with sum(...)")


def read_formulas(path: str | Path, columns: Mapping[str, Floats] | None = None) -> Formulas:
    """Read a problem with two objectives. A line may use the names above it, and ``#`` starts a comment.

    .. code-block:: text

        radius from 1 to 20
        layers from 1 to 4 integer
        area = pi * radius^2
        minimise cost = area * layers
        maximise strength = sqrt(layers) * radius
        subject to area <= 900
    """
    source, text = Path(path).name, read_text(path)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{source} is over the limit of {MAX_CHARACTERS:,} characters.")
    formulas = Formulas(columns or {})
    known = formulas._inputs(np.ones((1, max(map(len, formulas.columns.values()), default=0))))
    for number, written in enumerate(text.splitlines(), 1):
        if line := written.partition("#")[0].strip():
            try:
                with np.errstate(all="ignore"):
                    formulas._add(line, known)
            except UnexpectedInput as error:
                raise InputError(
                    f"{source}, line {number}: cannot read {line[:80]!r} at character {error.column}. "
                    "A line is like `a from 0 to 9`, `b = 2.5 * a`, `minimise a + b` or `subject to b <= 4`."
                ) from None
            except InputError as error:
                raise InputError(f"{source}, line {number}: {error}.") from None
    if len(formulas.signs) != 2 or not (formulas.variables or formulas.columns):
        raise InputError(
            f"{source} needs variables and two lines that start with minimise or maximise. "
            f"It has {len(formulas.signs)} of those."
        )
    return formulas
