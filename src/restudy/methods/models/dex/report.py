"""Whole models restated as rules, in words, and the methods side by side."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.models.dex.algorithms import (
    dex_rule,
    dex_rule_checks,
    dex_rule_first,
    jrule,
    jrule_checks,
)
from restudy.methods.models.dex.boxes import Rule, says_the_same
from restudy.methods.models.dex.cover import Cover, fewest_rules
from restudy.methods.models.dex.model import Model
from restudy.methods.models.dex.scales import UNDEFINED, span

ROWS, DEX_RULE, JRULE, FEWEST = "A rule for each row", "DEX-Rule", "jRule", "Fewest rules"
FIRST_BOX, WITH_MEMORY = "DEX-Rule, first box only", "DEX-Rule with a memory"
MAX_COMPARED_CELLS = 10_000
_METHODS: dict[str, Callable[[NDArray], Cover]] = {
    DEX_RULE: lambda table: Cover(dex_rule(table), proven=False),
    FIRST_BOX: lambda table: Cover(dex_rule_first(table), proven=False),
    JRULE: lambda table: Cover(jrule(table), proven=False),
    FEWEST: fewest_rules,
}


class Restated(NamedTuple):
    """Models as rules.

    Attributes
    ----------
    rules
        The chosen method's rules in words, as the columns ``model``, ``attribute``, ``if`` and ``then``.
    counts
        For each table its rows, each method's number of rules, and whether the fewest is ``proven``.
    """

    rules: pd.DataFrame
    counts: pd.DataFrame


def rule_table(model: Model, name: str, rules: Sequence[Rule]) -> pd.DataFrame:
    """Write an attribute's rules as DEXi prints them: a column for each child, then the outcome."""
    attribute = model.attributes[name]
    scales = [model.attributes[child].scale for child in attribute.children]
    rows = [
        [scale.spell(span(low, high)) for scale, low, high in zip(scales, rule.low, rule.high, strict=True)]
        + [attribute.scale.spell(rule.output)]
        for rule in rules
    ]
    return pd.DataFrame(rows, columns=[*attribute.children, name])


def restate(models: Mapping[str, Model], method: str = FEWEST) -> Restated:
    """Restate every table by each method, check each list against its table, and write out one.

    ``method`` is ``"Fewest rules"``, ``"jRule"`` or ``"DEX-Rule"``. On a table of over 10,000 rows, the
    others are left out.
    """
    sentences, counts = [], []
    for title, model in models.items():
        for attribute in model.aggregates:
            name, table = attribute.name, np.asarray(attribute.table)
            try:
                labels = _METHODS if table.size <= MAX_COMPARED_CELLS else [method]
                covers = {label: _METHODS[label](table) for label in labels}
            except InputError as error:
                raise InputError(f"{title}, attribute {name!r}: {error}") from None
            if not all(says_the_same(cover.rules, table) for cover in covers.values()):
                raise AssertionError(f"the rules for {name!r} do not say what its table says")
            sizes = {label: len(cover.rules) for label, cover in covers.items()}
            proven = any(cover.proven for cover in covers.values())
            counts.append({"model": title, "attribute": name, ROWS: table.size, **sizes, "proven": proven})
            for *conditions, outcome in rule_table(model, name, covers[method].rules).to_numpy():
                sentences.append([title, name, _sentence(attribute.children, conditions), outcome])
    if not counts:
        raise InputError(f"{' and '.join(models)}: no attribute has a decision table yet.")
    return Restated(
        pd.DataFrame(sentences, columns=["model", "attribute", "if", "then"]), pd.DataFrame(counts)
    )


def _sentence(children: Sequence[str], conditions: Sequence[str]) -> str:
    clauses = [f"{child} is {text}" for child, text in zip(children, conditions, strict=True) if text != "*"]
    return " and ".join(clauses) or "always"


def count_work(models: Mapping[str, Model], *, largest: int) -> pd.DataFrame:
    """Count both printed algorithms' box checks, as powers of ten, on every table of the models.

    To get large tables, each attribute above the lowest layer is also flattened onto its inputs, where that
    gives at most ``largest`` rows.
    """
    rows = []
    for model in models.values():
        for attribute in model.aggregates:
            tables = [np.asarray(attribute.table)]
            size = math.prod(len(leaf.scale.words) for leaf in model.leaves(attribute.name))
            if any(model.attributes[child].children for child in attribute.children) and 0 < size <= largest:
                tables.append(model.flatten(attribute.name))
            for table in tables:
                rows.append([table.size, *map(math.log10, (*dex_rule_checks(table), jrule_checks(table)))])
    return pd.DataFrame(rows, columns=["rows", DEX_RULE, WITH_MEMORY, JRULE])


def stored_agreement(model: Model) -> tuple[int, int]:
    """Count the results saved in a model's file that our evaluation gives too, and all of them."""
    if model.stored.empty:
        return 0, 0
    names = [name for name, attribute in model.attributes.items() if attribute.children]
    saved, ours = model.stored[names].to_numpy(), model.evaluate(model.stored)[names].to_numpy()
    known = saved > UNDEFINED
    return int((saved == ours)[known].sum()), int(known.sum())


def summarise(counts: pd.DataFrame, method: str, alternatives: int) -> str:
    """Say in a few sentences what :func:`restate` made of a user's tables."""
    tables = "your table" if len(counts) == 1 else f"your {len(counts):,} tables"
    text = (
        f"The {counts[ROWS].sum():,} rows of {tables} come to **{counts[method].sum():,.0f}** rules, "
        "checked cell by cell to say the same."
    )
    if method == FEWEST and counts["proven"].all():
        text += " No shorter list exists."
    elif method == FEWEST:
        text += f" A shorter list may exist for {(~counts['proven']).sum()} of the tables."
    return text + (f" Alternatives evaluated: {alternatives:,}." if alternatives else "")
