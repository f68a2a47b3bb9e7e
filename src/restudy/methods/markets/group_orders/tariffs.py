"""Tariffs: what a bundle costs. They come as a table of tiers, or as a formula that is only parsed."""

import re
from collections.abc import Callable, Sequence
from functools import cache, reduce
from pathlib import Path

import numpy as np
from lark import Lark, Token, Tree, UnexpectedInput
from numpy.typing import NDArray

from restudy.errors import InputError, nearest
from restudy.toolkit.files import read_text
from restudy.toolkit.names import fold
from restudy.toolkit.tables import Column, read_table, refuse_rows

Amounts = NDArray[np.float64]
#: Takes bundles with the resources on the last axis, and returns the cost of each.
Cost = Callable[[Amounts], Amounts]

MAX_FORMULA_CHARACTERS, MAX_NESTING = 2000, 100
_GRAMMAR = r"""
?sum: product | sum "+" product -> add | sum ("-" | "−") product -> subtract
?product: signed | product ("*" | "×") signed -> multiply | product "/" signed -> divide
?signed: power | "-" signed -> negative
?power: atom | atom ("^" | "**") signed -> power
?atom: NUMBER | NAME | NAME "(" sum ("," sum)* ")" -> call | "(" sum ")"
NAME: /[^\W\d]\w*/
%import common.NUMBER
%ignore /\s+|#[^\n]*/
"""
_TIER_COLUMNS = [
    Column("resource", "category", ("product", "item")),
    Column("from", "number", ("above", "threshold", "from_amount"), required=False, blank=True, minimum=0),
    Column("price", "number", ("unit_price", "price_per_unit", "rate"), minimum=0),
    Column("fee", "number", ("fixed_fee", "standing_charge"), required=False, blank=True),
    Column("up to", "text", ("to", "until"), required=False, blank=True),
]


def tiers(amount: Amounts, price: float, *steps: float) -> Amounts:
    """Charge a price for each unit, and from each threshold on another price for the further units.

    >>> float(tiers(np.array(150.0), 2, 100, 1))
    250.0
    """
    total = price * amount
    for threshold, next_price in zip(steps[::2], steps[1::2], strict=True):
        total = total + (next_price - price) * np.maximum(amount - threshold, 0)
        price = next_price
    return total


_OPERATIONS: dict[str, Callable] = {
    f.__name__: f for f in (np.add, np.subtract, np.multiply, np.divide, np.negative, np.power)
}
# Each function, with the numbers of arguments that it takes.
_FUNCTIONS: dict[str, tuple[Callable[..., Amounts], range]] = {
    "sqrt": (np.sqrt, range(1, 2)),
    "log": (np.log, range(1, 2)),
    "exp": (np.exp, range(1, 2)),
    "min": (lambda *values: reduce(np.minimum, values), range(2, 100)),
    "max": (lambda *values: reduce(np.maximum, values), range(2, 100)),
    "tiers": (tiers, range(2, 100, 2)),
}


def parse_tariff(formula: str, resources: Sequence[str], *, source: str = "The cost") -> Cost:
    """Read a formula in the resources' names, such as ``2 * sqrt(gas) + tiers(power, 0.3, 100, 0.2)``.

    It may use ``+ - * / ^``, ``sqrt``, ``log``, ``exp``, ``min``, ``max`` and :func:`tiers`. A resource named
    ``Hot water (m3)`` is written ``hot_water`` or ``hot_water_m3``.

    >>> float(parse_tariff("gas^2 + 3 * power", ["power", "gas"])(np.array([1.0, 4.0])))
    19.0
    """
    if len(formula) > MAX_FORMULA_CHARACTERS:
        raise InputError(f"{source} is a formula of over {MAX_FORMULA_CHARACTERS:,} characters.")
    try:
        tree = _parser().parse(formula)
    except UnexpectedInput as error:
        raise InputError(
            f"{source}, line {error.line}, column {error.column}: the formula cannot be read from here. "
            f"Write it like 0.5 * {'_'.join(_words(resources[0]))}^2, with decimal points."
        ) from None
    priced: set[int] = set()

    def build(node: Tree | Token, depth: int) -> Callable:
        if depth > MAX_NESTING:
            raise InputError(f"{source} is nested more than {MAX_NESTING} deep.")
        if isinstance(node, Token) and node.type == "NUMBER":
            number = np.float64(node.value)
            return lambda _: number
        if isinstance(node, Token):
            place = _resource(node, resources, _where(source, node))
            priced.add(place)
            return lambda bundles: bundles[..., place]
        function, arguments = _operation(node, source)
        parts = [build(argument, depth + 1) for argument in arguments]
        return lambda bundles: function(*(part(bundles) for part in parts))

    cost = build(tree, 0)
    _refuse_unpriced(priced, resources, source)
    return cost


def read_tariff(path: str | Path, resources: Sequence[str]) -> Cost:
    """Read a formula from a ``.txt`` file, or else a table of ``resource``, ``from`` and ``price``.

    A row's price is for each unit beyond its ``from``, up to the next row of that resource.
    """
    path = Path(path)
    if path.suffix.lower() == ".txt":
        return parse_tariff(read_text(path), resources, source=path.name)
    table = read_table(path, _TIER_COLUMNS)
    if "up to" in table and "from" not in table:
        raise InputError(f"{path.name} says where each tier ends. Say where it starts, in a column 'from'.")
    table = table.reindex(columns=["resource", "from", "price", "fee"]).fillna(0)
    refuse_rows(table, table["fee"] != 0, "a fixed fee makes the cost jump. Leave it out, and share it apart")
    table["place"] = [
        _resource(name, resources, f"{path.name}, row {row}") for row, name in table["resource"].items()
    ]
    refuse_rows(
        table, table.duplicated(["place", "from"]), "this resource has a price from this amount already"
    )
    refuse_rows(
        table, table.groupby("place")["from"].transform("min") > 0, "the first tier must start from 0"
    )
    _refuse_unpriced(set(table["place"]), resources, path.name)
    steps = {
        at: own[["from", "price"]].to_numpy().ravel()[1:]
        for at, own in table.sort_values("from").groupby("place")
    }
    return lambda bundles: np.sum([tiers(bundles[..., at], *own) for at, own in steps.items()], axis=0)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr")


def _operation(node: Tree, source: str) -> tuple[Callable, list]:
    if node.data != "call":
        return _OPERATIONS[node.data], node.children
    name, *arguments = node.children
    assert isinstance(name, Token)
    function, counts = _FUNCTIONS.get(name.lower(), (None, range(0)))
    if function is None or len(arguments) not in counts:
        raise InputError(
            f"{_where(source, name)}: there is no {name} of {len(arguments)} values. Use sqrt, log or exp of "
            "one, min or max of several, or tiers(amount, price, threshold, price, ...)."
        )
    if function is tiers:
        thresholds = [float(at) for at in arguments[2::2] if isinstance(at, Token) and at.type == "NUMBER"]
        if thresholds != sorted(thresholds):
            raise InputError(f"{_where(source, name)}: the thresholds of tiers must rise.")
    return function, arguments


def _where(source: str, token: Token) -> str:
    return f"{source}, line {token.line}, column {token.column}"


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))


def _resource(name: str, resources: Sequence[str], where: str) -> int:
    for spellings in (resources, [re.split(r"[(\[]", resource)[0] for resource in resources]):
        places = [place for place, spelling in enumerate(spellings) if _words(spelling) == _words(name)]
        if len(places) == 1:
            return places[0]
    raise InputError(
        f"{where}: the bundles have no resource '{name}'. Did you mean {nearest(name, resources)!r}?"
    )


def _refuse_unpriced(priced: set[int], resources: Sequence[str], source: str) -> None:
    if missing := [name for place, name in enumerate(resources) if place not in priced]:
        raise InputError(f"{source} puts no price on {missing[0]!r}. Add one, or take that column out.")
