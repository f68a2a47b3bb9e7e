"""Bid logs and new requests, as tables or in the layout of the iPinYou benchmark."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError, nearest
from restudy.methods.markets.auction_prices.features import TAGS, OneHotFeatures
from restudy.methods.markets.auction_prices.log import Auction, Log
from restudy.toolkit.files import list_files, read_text
from restudy.toolkit.names import fold
from restudy.toolkit.tables import TABLE_SUFFIXES, CellError, Column, parse_numbers, read_table, refuse_rows

MAX_AUCTIONS, MAX_REQUESTS, MAX_COLUMNS = 500_000, 200_000, 200
# With this many wins and losses, no honest feature tells them apart without fail.
BEYOND_CHANCE = 20
_YZX_LINE = re.compile(r"\d+\s+(\d+(?:\.\d+)?)((?:\s+\d+:[\d.]+)+)")


def _amount(name: str, *aliases: str) -> Column:
    return Column(name, "number", aliases, required=False, blank=True, minimum=0, maximum=1e15)


_BID = replace(_amount("bid", "bid price", "bidding price", "own bid", "our bid", "my bid"), blank=False)
_PRICE = _amount(
    "price", "winning price", "market price", "win price", "clearing price", "pay price", "paying price",
    "price paid", "paid price", "paid", "cost", "spend",
)  # fmt: skip
_WON = Column("won", "text", ("win", "is win", "is won", "won or lost", "outcome", "result"), required=False)
_VALUE = replace(_amount("value"), blank=False)
_OUTCOMES = dict.fromkeys(["1", "1.0", "true", "yes", "y", "won", "win", "w"], True) | dict.fromkeys(
    ["0", "0.0", "false", "no", "n", "lost", "loss", "lose", "l"], False
)
# These are known only after the auction, and would give its outcome away.
_AFTERMATH = {"click", "clicks", "clicked", "conversion", "conversions", "revenue", *_PRICE.aliases}


def read_log(path: str | Path, *, auction: Auction | None = None, ignore: Collection[str] = ()) -> Log:
    """Read a table with ``bid``, ``won``, ``price`` and features, or a folder that holds one.

    Without ``won``, a row with a price below its bid is a win. Without ``bid``, every row needs a price.
    The auction is taken as first-price if no win shows a price other than its bid. Columns named in
    ``ignore`` are not features, and neither are clicks, conversions and revenue.
    """
    path = _only_file(Path(path))
    table = _read_yzx(path)
    if table is None:
        table = _read_with_features(path, [_BID, _WON, _PRICE])
    _limit(table, MAX_AUCTIONS, "Keep the latest")
    if "price" not in table and not {"bid", "won"} <= set(table):
        found = ", ".join(repr(name[:30]) for name in table.columns[:12])
        raise InputError(f"{path.name} needs the columns 'bid' and 'won', or 'price'. It has {found}.")
    bids, prices = (table.get(name, pd.Series(np.nan, table.index)).to_numpy() for name in ("bid", "price"))
    won = _outcomes(table) if "won" in table else (prices <= bids) | np.isnan(bids)
    # Many logs write 0 for what a lost auction cost.
    prices = np.where(~won & (prices == 0), np.nan, prices)
    refuse_rows(table, np.isnan(bids) & np.isnan(prices), "without a column of bids, every row needs a price")
    refuse_rows(table, won & (prices > bids), "the price is above the bid that won")
    refuse_rows(table, ~won & (prices < bids), "the price is below the bid that lost")
    refuse_rows(table, won & (bids == 0) & np.isnan(prices), "a bid of 0 cannot win")
    shows_prices = (won & np.isfinite(prices) & (prices != bids)).any()
    auction = auction or ("second" if shows_prices else "first")
    if auction == "first" or not shows_prices:
        prices = np.where(prices == bids, np.nan, prices)  # it is the payment, not a rival's bid
    features = _features(table, ignore)
    _refuse_giveaways(features, won, path.name)
    return Log(features, bids, won, prices, auction)


def read_requests(path: str | Path, encoder: OneHotFeatures) -> pd.DataFrame:
    """Read new requests with the features that ``encoder`` knows, and any ``bid`` and ``value``."""
    table = _read_yzx(Path(path))
    if table is None:
        features = [
            Column(n, "number" if n in encoder.cuts_ else "text", blank=True) for n in encoder.columns_
        ]
        table = read_table(path, [*features, _BID, _VALUE], others="text")
    _limit(table, MAX_REQUESTS, "Split it")
    return table


def _only_file(path: Path) -> Path:
    files = list_files(path, TABLE_SUFFIXES, nested=True) if path.is_dir() else [path]
    if len(files) != 1:
        raise InputError(f"{path} holds {len(files)} tables. Name the one that is the log.")
    return files[0]


def _limit(table: pd.DataFrame, rows: int, advice: str) -> None:
    if len(table) > rows or table.shape[1] > MAX_COLUMNS:
        raise InputError(
            f"{table.attrs['source']} has {len(table):,} rows and {table.shape[1]} columns, and the limits "
            f"are {rows:,} and {MAX_COLUMNS}. {advice}, or drop columns."
        )


def _read_yzx(path: Path) -> pd.DataFrame | None:
    """Read lines of click, price and ``index:1`` features, if the file starts with such a line."""
    text = "" if path.suffix.lower().startswith(".xls") else read_text(path)
    if not _YZX_LINE.match(text.lstrip()):
        return None
    rows = {}
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if match := _YZX_LINE.fullmatch(line):
            rows[number] = float(match[1]), match[2].strip()
        elif line:
            raise InputError(f"{path.name}, row {number}: expected a click, a price and features like 12:1.")
    table = pd.DataFrame(rows.values(), pd.Index(rows, name="row"), ["price", TAGS])
    table.attrs["source"] = path.name
    return table


def _read_with_features(path: Path, columns: Sequence[Column]) -> pd.DataFrame:
    table = read_table(path, columns, others="text")
    others = table.columns.difference([column.name for column in columns], sort=False)
    # Declared as numbers, these columns get the table reader's care over decimal marks.
    numbers = [Column(name, "number", blank=True) for name in others if _holds_numbers(table[name])]
    typed = read_table(path, [*columns, *numbers]) if numbers else table
    return table.assign(**{column.name: typed[column.name] for column in numbers})


def _holds_numbers(cells: pd.Series) -> bool:
    try:
        numbers = parse_numbers(cells.unique().tolist(), decimal=".")
    except CellError:
        return False
    # Long codes would lose their last digits.
    return cells.name != TAGS and bool(np.isfinite(numbers).any() and np.nanmax(abs(numbers)) < 1e15)


def _outcomes(table: pd.DataFrame) -> np.ndarray:
    won = table["won"].str.lower().map(_OUTCOMES)
    refuse_rows(table, won.isna(), "the outcome must be 1 or 0, true or false, yes or no, or won or lost")
    return won.to_numpy(dtype=bool)


def _features(table: pd.DataFrame, ignore: Collection[str]) -> pd.DataFrame:
    names = {fold(name).replace("_", " "): name for name in table}
    unwanted = {fold(name).replace("_", " "): name for name in ignore}
    for key in unwanted.keys() - names.keys():
        raise InputError(
            f"There is no column {unwanted[key]!r} to ignore. Did you mean {nearest(key, table)!r}?"
        )
    dropped = {"bid", "won", "price", "value", *_AFTERMATH, *unwanted}
    return table[[name for key, name in names.items() if key not in dropped]]


def _refuse_giveaways(features: pd.DataFrame, won: np.ndarray, source: str) -> None:
    """Refuse a feature that has one value in all lost rows and in no won row, as a misnamed price does."""
    if min(won.sum(), (~won).sum()) < BEYOND_CHANCE:
        return
    for name, column in features.items():
        codes = pd.factorize(column)[0]
        if ((codes != codes[~won][0]) == won).all():
            raise InputError(
                f"{source}: the column {name!r} gives away which bids won. If it is the price, rename it "
                "'price'. If not, name it in ignore."
            )
