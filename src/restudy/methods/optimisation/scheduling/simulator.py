"""A made-up factory of five lines."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.optimisation.scheduling.factories import Factory

LINES = 5


def simulate_factory(orders: int, *, rng: int | list[int]) -> Factory:
    """Make orders for products in families, between which changeovers are long, with too little time for all.

    As in the paper there are two products to five orders. Each can be made on two or three lines.
    """
    generator = np.random.default_rng(rng)
    products = [f"P{number + 1}" for number in range(max(3, orders * 2 // 5))]
    crews, rows = generator.integers(2, 7, LINES), []
    for product in products:
        for line in generator.choice(LINES, generator.integers(2, 4), replace=False):
            rows.append(
                (
                    f"Line {line + 1}",
                    product,
                    round(generator.uniform(25, 45) * crews[line] ** 0.5),
                    crews[line],
                )
            )
    lines = pd.DataFrame(sorted(rows), columns=["line", "product", "rate", "workers"])
    family = generator.integers(6, size=len(products))
    minutes = np.where(family[:, None] == family, 10, generator.integers(30, 90, (len(products),) * 2))
    np.fill_diagonal(minutes, 0)
    quantities = 10 * generator.integers(5, 70, orders)
    horizon = max(2, round((quantities.sum() / lines["rate"].mean() + orders / 2) / 8 / LINES))
    table = {
        "order": [f"O{number + 1}" for number in range(orders)],
        "product": generator.choice(products, orders),
    }
    table |= {"quantity": quantities, "due": generator.integers(1, horizon + 1, orders)}
    return Factory(pd.DataFrame(table), lines, pd.DataFrame(minutes, products, products))


def write_example(folder: Path) -> None:
    """Write the four tables of a factory with forty orders into ``factory/``."""
    factory, folder = simulate_factory(40, rng=0), folder / "factory"
    folder.mkdir()
    changeovers = factory.changeovers.rename_axis(index="from", columns="to").stack().rename("minutes")
    stock = pd.DataFrame({"product": ["P1", "P2"], "quantity": [300, 120]})
    tables = {
        "orders": factory.orders,
        "lines": factory.lines,
        "changeovers": changeovers.reset_index(),
        "stock": stock,
    }
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
