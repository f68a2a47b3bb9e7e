"""The names of the forty cards, in English and Italian."""

import re

from restudy.errors import InputError
from restudy.toolkit.names import fold

SUITS = ("coins", "cups", "swords", "clubs")
#: From weakest to strongest.
RANKS = ("2", "4", "5", "6", "7", "jack", "knight", "king", "3", "ace")
_SUIT_WORDS = ["coins coin denari ori", "cups cup coppe", "swords sword spade", "clubs club batons bastoni"]
_RANK_WORDS = [
    *("2 two due", "4 four quattro", "5 five cinque", "6 six sei", "7 seven sette"),
    *("8 jack knave fante", "9 knight horse cavallo", "10 king re", "3 three tre", "1 ace asso"),
]
_SUIT_OF = {word: suit for suit, words in enumerate(_SUIT_WORDS) for word in words.split()}
_STRENGTH_OF = {word: strength for strength, words in enumerate(_RANK_WORDS) for word in words.split()}


def card_name(card: int) -> str:
    """Name a card, as in ``ace of coins``."""
    return f"{RANKS[card % 10]} of {SUITS[card // 10]}"


def parse_cards(text: str) -> tuple[int, ...]:
    """Read cards that are each a rank and a suit. The jack, knight and king may be 8, 9 and 10.

    >>> [card_name(card) for card in parse_cards("Asso di denari; 10_spade")]
    ['ace of coins', 'king of swords']
    """
    words = [word for word in re.findall(r"\d+|[^\W\d_]+", fold(text)) if word not in ("of", "di", "and")]
    cards = []
    for at in range(0, len(words), 2):
        suit, rank = sorted([*words[at : at + 2], ""][:2], key=lambda word: word not in _SUIT_OF)
        rank = rank.lstrip("0")
        if suit not in _SUIT_OF or rank not in _STRENGTH_OF:
            raise InputError(
                f"{' '.join(words[at : at + 2])!r} is not a card. Write a rank and a suit, like 3 of cups. "
                f"The suits are {', '.join(SUITS)}"
            )
        cards.append(10 * _SUIT_OF[suit] + _STRENGTH_OF[rank])
    return tuple(cards)
