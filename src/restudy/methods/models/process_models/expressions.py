"""Formulas as trees: a number, a name, or a tuple of an operation and its operands."""

import math
from collections.abc import Callable, Iterator
from typing import Any

Expression = float | str | tuple[Any, ...]

FUNCTIONS = dict.fromkeys(["exp", "log", "log10", "sqrt", "sin", "cos", "tan", "tanh", "abs", "sign"], 1) | (
    dict.fromkeys(["pow", "min", "max"], 2)
)
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "neg": 2}


def walk(expression: Expression) -> Iterator[tuple[Expression, int]]:
    """Yield every node with its depth, from left to right."""
    stack = [(expression, 0)]
    while stack:
        node, depth = stack.pop()
        yield node, depth
        if isinstance(node, tuple):
            stack += [(operand, depth + 1) for operand in node[:0:-1]]


def names_in(expression: Expression) -> list[str]:
    return [node for node, _ in walk(expression) if isinstance(node, str)]


def substitute(expression: Expression, replace: Callable[[str], Expression]) -> Expression:
    if isinstance(expression, tuple):
        return (expression[0], *[substitute(operand, replace) for operand in expression[1:]])
    return replace(expression) if isinstance(expression, str) else expression


def tidy(expression: Expression) -> Expression:
    """Gather the numbers of each product into one, and call a square root by its name.

    >>> to_text(tidy(("/", ("neg", ("*", 3.0, ("pow", "h", ("/", 1.0, 2.0)))), 4.0)))
    '-0.75 * sqrt(h)'
    """
    if not isinstance(expression, tuple):
        return expression
    operation, *operands = expression[0], *map(tidy, expression[1:])
    if operation == "pow" and operands[1] == 0.5:
        return "sqrt", operands[0]
    if operation == "neg":
        operation, operands = "*", [-1.0, operands[0]]
    elif operation == "/" and isinstance(operands[1], float) and operands[1]:
        operation, operands = "*", [operands[0], 1 / operands[1]]
    if operation != "*":
        return operation, *operands
    factors = [
        f for item in operands for f in (item[1:] if isinstance(item, tuple) and item[0] == "*" else [item])
    ]
    number = math.prod((factor for factor in factors if isinstance(factor, float)), start=1.0)
    others = [factor for factor in factors if not isinstance(factor, float)]
    kept = others if others and number == 1 else [number, *others]
    return ("*", *kept) if len(kept) > 1 else kept[0]


def to_text(expression: Expression) -> str:
    """Write a formula in the library's own notation.

    >>> to_text(("*", 0.5, ("-", "x", ("+", "y", 1.0))))
    '0.5 * (x - (y + 1))'
    """
    if isinstance(expression, str):
        return expression
    if not isinstance(expression, tuple):
        return f"{expression:.4g}"
    operation, *operands = expression
    texts = [to_text(operand) for operand in operands]
    if operation in FUNCTIONS:
        return f"{operation}({', '.join(texts)})"
    for place, operand in enumerate(operands):
        needed = _BINDING[operation] + (place > 0 and operation in "-/")
        if isinstance(operand, tuple) and _BINDING.get(operand[0], 3) < needed:
            texts[place] = f"({texts[place]})"
    return f"-{texts[0]}" if operation == "neg" else f" {operation} ".join(texts).replace("+ -", "- ")
