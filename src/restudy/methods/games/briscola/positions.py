"""What a player can see, and the best card to play from it."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.games.briscola import kernel
from restudy.methods.games.briscola.cards import card_name, parse_cards
from restudy.toolkit.tables import Column, read_table

WORLDS = 5000
_COLUMNS = [
    Column("hand", aliases=("my cards", "cards")),
    Column("trump", aliases=("briscola", "trump card")),
    Column("played", aliases=("cards played", "seen"), required=False, blank=True),
    Column("led", aliases=("card led", "lead", "table"), required=False, blank=True),
]


@dataclass(frozen=True)
class Position:
    """A hand, the trump card that was turned up, the cards of finished tricks, and the card led, if any."""

    hand: tuple[int, ...]
    trump: int
    played: tuple[int, ...] = ()
    led: int | None = None

    def __post_init__(self) -> None:
        seen = [*self.hand, *self.played, *([] if self.led is None else [self.led])]
        tricks, odd = divmod(len(self.played), 2)
        if not all(0 <= card < 40 for card in (*seen, self.trump)):
            raise InputError("Cards are numbered from 0 to 39")
        if twice := [card for card, count in Counter(seen).items() if count > 1]:
            raise InputError(f"The {card_name(twice[0])} appears twice")
        if odd:
            raise InputError(
                "Finished tricks hold an even number of cards. Give the card on the table as led"
            )
        if not self.hand or len(self.hand) != min(3, 20 - tricks):
            raise InputError(
                f"After {tricks} tricks a hand has {min(3, 20 - tricks)} cards, not {len(self.hand)}"
            )
        if self.trump in seen and tricks < 17:
            raise InputError(f"The {card_name(self.trump)} lies under the deck until 17 tricks are played")

    @classmethod
    def parse(cls, *, hand: str, trump: str, played: str = "", led: str = "") -> Self:
        """Make a position from the names of cards."""
        trumps, leads = parse_cards(trump), parse_cards(led)
        if len(trumps) != 1 or len(leads) > 1:
            raise InputError("There is one trump card, and at most one card led")
        return cls(parse_cards(hand), trumps[0], parse_cards(played), leads[0] if leads else None)


def advise(position: Position, *, search: str = "rollouts", rng: int | np.random.Generator) -> pd.DataFrame:
    """Rank the cards of a hand by the lead in points that each is expected to bring.

    With ``rollouts`` that is over all the tricks to come, and with ``calculator``, the paper's search,
    over the next three. The column ``arm`` holds the two motions of the paper's robot.
    """
    agent = {"rollouts": kernel.ROLLOUTS, "calculator": kernel.CALCULATOR}[search]
    hand, played = (sum(1 << int(card) for card in cards) for cards in (position.hand, position.played))
    led, chance = (
        -1 if position.led is None else position.led,
        np.random.default_rng(rng).integers(2**62, size=1),
    )
    values = kernel.evaluate(agent, hand, position.trump, played, led, np.zeros(3, np.int64), WORLDS, chance)
    draws = len(position.played) < 34
    rows = [
        (card_name(card), values[card], f"slot {slot} to table" + f"; deck to slot {slot}" * draws)
        for slot, card in enumerate(position.hand, 1)
    ]
    table = pd.DataFrame(rows, columns=["card", "expected lead", "arm"])
    return table.sort_values(["expected lead", "card"], ascending=[False, True], ignore_index=True)


def read_positions(path: str | Path) -> dict[int, Position]:
    """Read a table with the columns ``hand``, ``trump``, ``played`` and ``led``, by row number."""
    table, positions = read_table(path, _COLUMNS), {}
    for row, cells in table.to_dict("index").items():
        try:
            blanked = {
                name: "" if cell.lower() in ("none", "na", "n/a") else cell for name, cell in cells.items()
            }
            positions[row] = Position.parse(**blanked)
        except InputError as error:
            raise InputError(f"{table.attrs['source']}, row {row}: {error}.") from None
    return positions
