"""The rules and the agents, compiled. They share a file because numba's cache watches only one.

A set of cards is a mask of 40 bits. An agent gets a *view*, which holds nothing that is hidden from it:
its hand, the trump card, the cards of finished tricks, the card led or -1, and for each of the three
places in the opposing hand the cards that it has ruled out.
"""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
RANDOM, GREEDY, HEURISTIC, PROBABLE, CALCULATOR, ROLLOUTS = range(6)
SAMPLED, ENUMERATED, EXACT = 1, 2, 4
ALL_MODES = SAMPLED | ENUMERATED | EXACT
POINTS = np.tile([0, 0, 0, 0, 0, 2, 3, 4, 10, 11], 4)
FEW_CARDS, DEPTH = 4, 3
# An opponent who has no sense may hold a card that was ruled out.
DOUBT = 0.05
_ALL = (1 << 40) - 1
_CARDS = np.arange(40)
_SUIT = _CARDS // 10
_IS_TRUMP = np.eye(4, dtype=bool)[:, _SUIT]
#: By trump suit and card led, the mask of the cards that take it.
TAKERS = np.where(_IS_TRUMP[_SUIT], np.less.outer(_CARDS, _CARDS), _IS_TRUMP[:, None]) @ (1 << _CARDS)
#: By trump suit, how loath the rules are to part with a card.
_WORTH = POINTS * 10 + _CARDS % 10 + _IS_TRUMP * 60
_LOWEST_BIT = np.zeros(67, np.int64)
_LOWEST_BIT[(1 << _CARDS) % 67] = _CARDS
# A game's state: the two hands by place, what is ruled out for each place, and then single numbers.
HANDS, RULED_OUT, TURN, LED, PLAYED, DRAWN, SCORE, STATE_SIZE = 0, 6, 12, 13, 14, 15, 16, 17

compiled: Any = numba.njit(cache=True, nogil=True)


@compiled
def _first(mask: int) -> int:
    return _LOWEST_BIT[np.uint64(mask & -mask) % np.uint64(67)]


@compiled
def _count(mask: int) -> int:
    count = 0
    while mask:
        mask, count = mask & (mask - 1), count + 1
    return count


@compiled
def _uniform(chance: Ints) -> float:
    chance[0] = chance[0] * 6364136223846793005 + 1442695040888963407
    return (chance[0] >> 33 & 0x7FFFFFFF) / 2**31


@compiled
def _by_rule(agent: int, hand: int, suit: int, led: int, risk: NDArray[np.float64]) -> int:
    best, top = -1, -1e9
    while hand:
        card = _first(hand)
        hand &= hand - 1
        takes, score = led >= 0 and TAKERS[suit, led] >> card & 1, -1.0 * _WORTH[suit, card]
        if agent == GREEDY:
            score = card % 10 + 10.0 * (card // 10 == suit)
            score = 100 + score if takes else -score
        elif takes and card // 10 != suit:
            # Points are safest in one's pile, but an empty trick is not worth having to lead.
            score = 1000 + POINTS[card] - card % 10 / 10 if POINTS[card] + POINTS[led] else score - 10
        elif takes and POINTS[led] >= 10:
            score += 500
        elif takes:
            score += 20 * POINTS[led]
        elif led < 0 and agent == PROBABLE:
            score -= risk[card]
        if score > top:
            best, top = card, score
    return best


@compiled
def _beliefs(unseen: int, suit: int, tricks: int, ruled_out: Ints) -> NDArray[np.float64]:
    """Weigh each card for each opposing place. Strong cards and trumps linger there as the game goes on."""
    weights = np.zeros((3, 40))
    for card in range(40):
        if unseen >> card & 1:
            lingers = 1 + 0.5 * tricks / 19 * (POINTS[card] >= 10 or card // 10 == suit)
            for place in range(3):
                weights[place, card] = lingers * (DOUBT if ruled_out[place] >> card & 1 else 1)
    return weights


@compiled
def _risks(hand: int, suit: int, weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each card that might be led: the worth at stake, by the chance that the reply takes it."""
    risk, totals = np.zeros(40), np.zeros(3)
    for place in range(3):
        for other in range(40):
            totals[place] += weights[place, other]
    for card in range(40):
        if hand >> card & 1:
            kept = 1.0
            for other in range(39, -1, -1):
                if TAKERS[suit, card] >> other & 1 and (other // 10 != suit or POINTS[card] >= 10):
                    absent = 1.0
                    for place in range(3):
                        absent *= 1 - weights[place, other] / totals[place]
                    risk[card] += (
                        10 * kept * (1 - absent) * (POINTS[card] + POINTS[other] * (other // 10 != suit))
                    )
                    kept *= absent
            risk[card] -= 10 * kept * POINTS[card]
    return risk


@numba.njit("i8(i8, i8, i8, i8, i8, i8[::1], i8, i8, i8, i8)", cache=True)  # recursion needs a signature
def _search(
    mover: int,
    other: int,
    led: int,
    card: int,
    suit: int,
    deck: Ints,
    left: int,
    depth: int,
    low: int,
    high: int,
) -> int:
    """The mover's lead after playing ``card``, with all cards face up. The deck is drawn from its end."""
    mover ^= 1 << card
    gain, sign = 0, -1
    if led >= 0:
        sign = 1 if TAKERS[suit, led] >> card & 1 else -1
        gain = sign * (POINTS[led] + POINTS[card])
        if depth == 1 or not mover | left:
            return gain
        if left:
            mover |= 1 << deck[left - 1 - (sign < 0)]
            other |= 1 << deck[left - 1 - (sign > 0)]
        left, depth, card = max(left - 2, 0), depth - 1, -1
    low, high = low - gain, high - gain
    if sign < 0:
        mover, other, low, high = other, mover, -high, -low
    options, best = mover, -999
    while options and best < high:
        best = max(
            best, _search(mover, other, card, _first(options), suit, deck, left, depth, max(low, best), high)
        )
        options &= options - 1
    return gain + sign * best


@compiled
def _roll_out(
    mover: int, other: int, led: int, card: int, suit: int, deck: Ints, left: int, risk: NDArray[np.float64]
) -> int:
    """The mover's lead in points if, after ``card``, both sides play by the rules to the end."""
    lead, side = 0, 1
    while True:
        mover ^= 1 << card
        if led < 0 or not TAKERS[suit, led] >> card & 1:
            mover, other, side = other, mover, -side
        if led >= 0:
            lead += side * (POINTS[led] + POINTS[card])
            if left:
                mover, other, left = mover | 1 << deck[left - 1], other | 1 << deck[left - 2], left - 2
        if not mover:
            return lead
        led = card if led < 0 else -1
        card = _by_rule(HEURISTIC, mover, suit, led, risk)


@compiled
def evaluate(
    agent: int, hand: int, trump: int, played: int, led: int, ruled_out: Ints, worlds: int, chance: Ints
) -> NDArray[np.float64]:
    """Average each card's lead in points over ways that the hidden cards may lie: all of them, if few."""
    suit, left = trump // 10, max(34 - _count(played), 0)
    unseen = _ALL & ~(hand | played | (1 << led if led >= 0 else 0) | (1 << trump if left else 0))
    weights = _beliefs(unseen, suit, _count(played) // 2, ruled_out)
    pool = np.array([card for card in range(40) if unseen >> card & 1], np.int64)
    deck, values, hidden = np.full(41, trump), np.zeros(40), max(left - 1, 0)
    if left <= FEW_CARDS:
        worlds = 1
        for drawn in range(hidden):
            worlds *= len(pool) - drawn
    for world in range(worlds):
        cards, code, other = pool.copy(), world, 0
        for at in range(len(pool)):
            rest = len(pool) - at
            if left <= FEW_CARDS:
                pick, code, spot = at + code % rest, code // rest, at
            else:  # the opposing hand comes first, by rejection against the beliefs
                pick, spot = at + int(_uniform(chance) * rest), rest - 1
                while spot >= hidden and 1.5 * _uniform(chance) > weights[at, cards[pick]]:
                    pick = at + int(_uniform(chance) * rest)
            cards[at], cards[pick] = cards[pick], cards[at]
            if spot < hidden:
                deck[1 + spot] = cards[at]
            else:
                other |= 1 << cards[at]
        options = hand
        while options:
            card = _first(options)
            options &= options - 1
            if agent == ROLLOUTS and left > FEW_CARDS:
                values[card] += _roll_out(hand, other, led, card, suit, deck, left, values)
            else:
                depth = DEPTH if agent == CALCULATOR else 20
                values[card] += _search(hand, other, led, card, suit, deck, left, depth, -999, 999)
    return values / worlds


@compiled
def view(state: Ints) -> tuple[int, Ints]:
    """The hand of the player to move, and what is ruled out for the other's places, the empty one last."""
    hand, ruled_out, filled = 0, np.zeros(3, np.int64), 0
    for place in range(3):
        card = state[HANDS + 3 * state[TURN] + place]
        if card >= 0:
            hand |= 1 << card
        if state[HANDS + 3 * (1 - state[TURN]) + place] >= 0:
            ruled_out[filled] = state[RULED_OUT + 3 * (1 - state[TURN]) + place]
            filled += 1
    return hand, ruled_out


@compiled
def choose(agent: int, modes: int, state: Ints, trump: int, chance: Ints) -> int:
    hand, ruled_out = view(state)
    played, led, suit = state[PLAYED], state[LED], trump // 10
    if agent == RANDOM:
        for _ in range(int(_uniform(chance) * _count(hand))):
            hand &= hand - 1
        return _first(hand)
    left = 40 - state[DRAWN]
    if agent >= CALCULATOR and modes & (SAMPLED if left > FEW_CARDS else ENUMERATED if left else EXACT):
        values = evaluate(agent, hand, trump, played, led, ruled_out, np.int64(100), chance)
        best, top = -1, -1e9
        for card in range(40):
            value = values[card] - 1e-6 * _WORTH[suit, card]
            if hand >> card & 1 and value > top:
                best, top = card, value
        return best
    risk = np.empty(0)
    if agent == PROBABLE and led < 0:
        unseen = _ALL & ~(hand | played | (1 << trump if left else 0))
        risk = _risks(hand, suit, _beliefs(unseen, suit, _count(played) // 2, ruled_out))
    return _by_rule(agent, hand, suit, led, risk)


@compiled
def start(deal: Ints, leader: int) -> Ints:
    """Deal three cards to the leader and three to the other. The last card of the deal lies face up."""
    state = np.zeros(STATE_SIZE, np.int64)
    for at in range(6):
        state[HANDS + (at + 3 * leader) % 6] = deal[at]
    state[TURN], state[LED], state[DRAWN] = leader, -1, 6
    return state


@compiled
def play(state: Ints, deal: Ints, card: int) -> None:
    """Play a card of the mover's hand. A trick is settled, and both draw. The score is player 0's."""
    mover, led, suit = state[TURN], state[LED], deal[39] // 10
    passed_up = 0
    if led >= 0 and not TAKERS[suit, led] >> card & 1:
        # Anyone would take an ace or a three, or cash one by following suit.
        passed_up = TAKERS[suit, led] & (
            _ALL if POINTS[led] >= 10 else (led // 10 != suit) * 0x300 << led // 10 * 10
        )
    for place in range(3 * mover, 3 * mover + 3):
        state[RULED_OUT + place] |= passed_up
        if state[HANDS + place] == card:
            state[HANDS + place], state[RULED_OUT + place] = -1, 0
    if led < 0:
        state[TURN], state[LED] = 1 - mover, card
        return
    winner = mover if TAKERS[suit, led] >> card & 1 else 1 - mover
    state[SCORE] += (POINTS[led] + POINTS[card]) * (winner == 0)
    state[TURN], state[LED], state[PLAYED] = winner, -1, state[PLAYED] | 1 << led | 1 << card
    for place in range(3 * winner, 3 * winner + 6):
        if state[HANDS + place % 6] < 0 and state[DRAWN] < 40:
            state[HANDS + place % 6] = deal[state[DRAWN]]
            state[DRAWN] += 1


@compiled
def play_deals(agents: Ints, modes: Ints, deals: Ints, seeds: Ints) -> Ints:
    """Return player 0's points in each deal, as first leader and then with the seats swapped."""
    points = np.zeros((len(deals), 2), np.int64)
    for number, deal in enumerate(deals):
        for leader in range(2):
            state, chance = start(deal, leader), seeds[number, leader : leader + 1].copy()
            for _ in range(40):
                play(state, deal, choose(agents[state[TURN]], modes[state[TURN]], state, deal[39], chance))
            points[number, leader] = state[SCORE]
    return points
