"""Games between agents. Each deal is played twice, with the seats swapped."""

from collections.abc import Callable
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.games.briscola import kernel
from restudy.methods.games.briscola.positions import Position
from restudy.toolkit.intervals import Estimate, mean_interval, paired_difference
from restudy.toolkit.progress import progress

#: The paper's five agents, and ours.
AGENTS = ("Random", "Greedy", "Heuristic", "Probable", "Calculator", "Rollouts")
MODES = {"sampled": kernel.SAMPLED, "enumerated": kernel.ENUMERATED, "exact": kernel.EXACT}
Agent = str | Callable[[Position], int]


def duel(first: Agent, second: Agent, *, deals: int, without: str = "", rng: int) -> NDArray[np.int64]:
    """Return the first agent's points out of 120, in a row for each deal and a column for each seat.

    The same ``rng`` gives the same deals to any agents. ``without`` names a mode of search in which the
    first agent falls back on the rules.
    """
    agents = (first, second)
    if unknown := [agent for agent in agents if isinstance(agent, str) and agent not in AGENTS]:
        raise InputError(f"There is no agent {unknown[0]!r}. There are: {', '.join(AGENTS)}.")
    generator = np.random.default_rng(rng)
    orders = np.ascontiguousarray(generator.permuted(np.tile(np.arange(40), (deals, 1)), axis=1))
    seeds = generator.integers(2**62, size=(deals, 2))
    numbers = np.array([AGENTS.index(agent) if isinstance(agent, str) else -1 for agent in agents])
    modes = np.array([kernel.ALL_MODES ^ (MODES[without] if without else 0), kernel.ALL_MODES])
    if numbers.min() >= 0:
        return kernel.play_deals(numbers, modes, orders, seeds)
    points = np.zeros((deals, 2), np.int64)
    for number, leader in np.ndindex(points.shape):
        deal, chance = orders[number], seeds[number, leader : leader + 1]
        state = kernel.start(deal, leader)
        for _ in range(40):
            turn = state[kernel.TURN]
            if callable(agent := agents[turn]):
                card = _ask(agent, state, int(deal[39]))
            else:
                card = kernel.choose(numbers[turn], modes[turn], state, deal[39], chance)
            kernel.play(state, deal, card)
        points[number, leader] = state[kernel.SCORE]
    return points


def wins(points: NDArray[np.int64]) -> NDArray[np.float64]:
    """Give each deal's share of games won, a draw counting half."""
    return (np.sign(points - 60).mean(axis=1) + 1) / 2


def win_share(points: NDArray[np.int64], *, rng: int) -> Estimate:
    """Estimate the share of games won, with an interval over deals."""
    return mean_interval(wins(points), rng=rng)


def tournament(deals: int, *, rng: int) -> pd.DataFrame:
    """Let the paper's agents all meet, and ours two of them. Pairs with no search play tenfold."""
    rows, pairs = [], [*combinations(AGENTS[:-1], 2), ("Heuristic", "Rollouts"), ("Calculator", "Rollouts")]
    for rival, agent in progress(pairs, label="Playing", unit="pair"):
        count = deals * (10 if AGENTS.index(agent) < kernel.CALCULATOR else 1)
        rows.append((agent, rival, *win_share(duel(agent, rival, deals=count, rng=rng), rng=rng)))
    return pd.DataFrame(rows, columns=["agent", "rival", "won", "low", "high"])


def worth_of_modes(deals: int, *, rng: int) -> pd.DataFrame:
    """Measure the wins against Heuristic that Calculator owes to each mode, on the same deals."""
    whole, *rest = (
        wins(duel("Calculator", "Heuristic", deals=deals, without=m, rng=rng)) for m in ("", *MODES)
    )
    rows = [(mode, *paired_difference(whole, less, rng=rng)) for mode, less in zip(MODES, rest, strict=True)]
    return pd.DataFrame(rows, columns=["mode", "gain", "low", "high"])


def _ask(agent: Callable[[Position], int], state: NDArray[np.int64], trump: int) -> int:
    masks, led = (kernel.view(state)[0], int(state[kernel.PLAYED])), int(state[kernel.LED])
    hand, played = (tuple(card for card in range(40) if mask >> card & 1) for mask in masks)
    card = agent(Position(hand, trump, played, None if led < 0 else led))
    if card not in hand:
        raise InputError(f"The agent played {card!r}, and its hand is {hand}.")
    return int(card)
