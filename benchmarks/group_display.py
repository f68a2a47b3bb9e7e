"""Displays beside the integer program in HiGHS, which stops once it is sure to be within 2% of the best."""

from collections.abc import Iterator

from benchmarks.timing import Comparison, compare
from restudy.methods.markets import displays

GAP = 0.02


def comparisons() -> Iterator[Comparison]:
    shop = displays.Shop(*displays.simulate_tables(rng=0))
    yield _groups(shop, size=8, count=5)
    yield _groups(shop, size=25, count=1)


def _groups(shop: displays.Shop, size: int, count: int) -> Comparison:
    groups = [shop.group(members) for members in shop.walks(size, count, rng=0)]
    scores = {}

    def ours() -> None:
        scores["ours"] = [displays.plan_display(group, rng=0).measures["score"] for group in groups]

    def theirs() -> None:
        scores["theirs"] = [group.score(displays.exact_display(group, gap=GAP)).total for group in groups]

    ours()
    label = f"{count} × {size} people, 5 slots"
    timed = compare(
        "Displays within 2% of the best", label, "HiGHS", ours=ours, theirs=theirs, repeats=1, warm_up=False
    )
    assert all(abs(a - b) <= GAP * b for a, b in zip(scores["ours"], scores["theirs"], strict=True))
    return timed
