"""The card game Briscola: the agents of Janko, Mlakar and Bizjak, and a reader of cards in photographs.

A card is a number from 0 to 39: ten times its suit, plus its strength. An agent of your own is a function
from a :class:`Position` to a card.

>>> position = Position.parse(hand="2 cups, ace of coins, 4 swords", trump="7 cups", led="3 swords")
>>> advise(position, rng=0)["card"][0]
'2 of cups'
>>> points = duel(lambda position: position.hand[0], "Greedy", deals=50, rng=0)
>>> bool(win_share(points, rng=0).value < 0.5)
True
"""

from restudy.methods.games.briscola.cards import card_name, parse_cards
from restudy.methods.games.briscola.matches import AGENTS, duel, win_share
from restudy.methods.games.briscola.positions import Position, advise, read_positions
from restudy.methods.games.briscola.scenes import draw_deck, render_table, write_example
from restudy.methods.games.briscola.sight import CardReader, Sighting, read_deck

__all__ = [
    "AGENTS",
    "CardReader",
    "Position",
    "Sighting",
    "advise",
    "card_name",
    "draw_deck",
    "duel",
    "parse_cards",
    "read_deck",
    "read_positions",
    "render_table",
    "win_share",
    "write_example",
]
