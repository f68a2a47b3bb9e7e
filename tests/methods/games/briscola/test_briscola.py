from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.games import briscola
from restudy.methods.games.briscola import kernel

ORDER = ["ace", "3", "king", "knight", "jack", "7", "6", "5", "4", "2"]
VALUES = {"ace": 11, "3": 10, "king": 4, "knight": 3, "jack": 2}
NAMES = [briscola.card_name(card).split(" of ") for card in range(40)]
DEALS = st.integers(0, 10**6).map(lambda seed: np.random.default_rng(seed).permutation(40))
quick = settings(derandomize=True, deadline=None, max_examples=8)


def reply_wins(led, reply, trump):
    (rank, suit), (other_rank, other_suit) = NAMES[led], NAMES[reply]
    return (
        ORDER.index(other_rank) < ORDER.index(rank) if suit == other_suit else other_suit == NAMES[trump][1]
    )


def brute_force(hands, card, led, trump, deck, tricks):
    mine, theirs = [c for c in hands[0] if c != card], hands[1]
    if led is None:
        return -max(brute_force([theirs, mine], c, card, trump, deck, tricks) for c in theirs)
    sign = 1 if reply_wins(led, card, trump) else -1
    winner, loser = [mine, theirs][::sign]
    after = [[*winner, *deck[:1]], [*loser, *deck[1:2]]]
    rest = [brute_force(after, c, None, trump, deck[2:], tricks - 1) for c in after[0] if tricks > 1]
    return sign * (sum(VALUES.get(NAMES[c][0], 0) for c in (led, card)) + max(rest, default=0))


def test_every_trick_follows_the_standard_rule():
    for (led, reply), suit in product(permutations(range(40), 2), range(4)):
        assert kernel.TAKERS[suit, led] >> reply & 1 == reply_wins(led, reply, 10 * suit)


@quick
@given(DEALS, st.integers(16, 18), st.booleans())
def test_the_endgame_is_the_average_of_brute_force_over_all_worlds(deal, tricks, is_second):
    *cards, trump = deal.tolist()
    size, left = min(3, 20 - tricks), max(34 - 2 * tricks, 0)
    played, hand, rest = np.split(cards + [trump] * (not left), [2 * tricks, 2 * tricks + size])
    led, unseen = (rest[0], rest[1:]) if is_second else (None, rest)
    worlds = [
        ([c for c in unseen if c not in d], [*d, trump][:left])
        for d in permutations(unseen, max(left - 1, 0))
    ]
    for search, depth in [("calculator", 3), ("rollouts", 20)]:
        advice = briscola.advise(
            briscola.Position(tuple(hand), trump, tuple(played), led), search=search, rng=0
        )
        for card in hand:
            values = [brute_force([hand, other], card, led, trump, deck, depth) for other, deck in worlds]
            assert advice.set_index("card")["expected lead"][briscola.card_name(card)] == np.mean(values)


@quick
@given(DEALS)
def test_no_agent_sees_hidden_cards(deal):
    other = deal.copy()
    other[3:39] = deal[3:39][::-1]
    for agent in range(6):
        moves = {kernel.choose(agent, 7, kernel.start(d, 0), deal[39], np.array([5])) for d in (deal, other)}
        assert len(moves) == 1


def test_points_add_up_and_an_agent_in_python_plays_the_same_games():
    def greedy(position):
        takers = [
            c
            for c in position.hand
            if position.led is not None and reply_wins(position.led, c, position.trump)
        ]
        pick = max if takers else min
        return pick(takers or position.hand, key=lambda c: (c // 10 == position.trump // 10, c % 10))

    points = briscola.duel("Greedy", "Probable", deals=20, rng=0)
    np.testing.assert_array_equal(points + briscola.duel("Probable", "Greedy", deals=20, rng=0)[:, ::-1], 120)
    np.testing.assert_array_equal(briscola.duel(greedy, "Probable", deals=20, rng=0), points)
    with pytest.raises(InputError, match="its hand is"):
        briscola.duel(lambda position: 40, "Random", deals=1, rng=0)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2 cups 2 cups 4 cups;7 cups;", "appears twice"),
        ("2 cups 4 cups;7 cups;", "has 3 cards"),
        ("2 cups 4 cups 5 cups;7 cups;1 coins", "even number"),
        ("2 cups 4 cups 7 cups;7 cups;", "under the deck"),
        ("2 cups 4 cups queen of cups;7 cups;", "'queen cups' is not a card"),
        ("2 cups 4 cups 5 cups;cups;", "'cups' is not a card"),
    ],
)
def test_an_impossible_position_is_refused_by_its_row(row, message, tmp_path):
    (tmp_path / "p.csv").write_text(f"Hand;Trump;Played\n{row}\n")
    with pytest.raises(InputError, match=f"row 2: .*{message}"):
        briscola.read_positions(tmp_path / "p.csv")


def test_cards_are_read_where_they_were_laid(tmp_path):
    briscola.write_example(tmp_path)
    faces = briscola.read_deck(tmp_path / "deck")
    reader = briscola.CardReader(faces)
    for cards, overlap in [([], 0), ([9, 27], 0), ([16, 35], 0.3)]:
        photo, corners = briscola.render_table(faces, cards, overlap=overlap, rng=1)
        seen = {each.card: each.corners for each in reader.read(photo)}
        assert sorted(seen) == cards
        np.testing.assert_allclose([seen[card] for card in cards], corners, atol=15)
    (tmp_path / "deck" / "3_cups.png").unlink()
    with pytest.raises(InputError, match="such as the 3 of cups"):
        briscola.read_deck(tmp_path / "deck")
