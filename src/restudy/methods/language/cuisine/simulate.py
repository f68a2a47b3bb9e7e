"""An invented cookbook. Its words depend on the cuisine, and its times and calories do not."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.toolkit.tables import write_table
from restudy.toolkit.text import mix_words

_STAPLES = "oil onion salt garlic pepper egg flour sugar chicken butter carrot water"
_STEPS = "heat add stir chop mix cook serve season until warm pan bowl"
#: Each cuisine's share, place words, pantry and ways of cooking.
_KITCHENS = {
    "Western European": (50, "french english", "cream leek mustard thyme apple bacon", "roast braise whisk"),
    "Southern European": (
        20,
        "italian greek",
        "tomato basil olive parmesan pasta oregano",
        "drizzle toss grill",
    ),
    "East Asian": (12, "chinese japanese", "soy rice ginger sesame scallion tofu", "wok steam marinate"),
    "South Asian": (
        10,
        "indian bengali",
        "cumin turmeric coriander lentil ginger ghee",
        "temper grind simmer",
    ),
    "Latin American": (8, "mexican peruvian", "chili lime tortilla bean avocado cumin", "char mash wrap"),
}


def simulate_recipes(size: int = 400, *, rng: int) -> pd.DataFrame:
    """Draw recipes of five cuisines, half of them from one. Two names in five hold a place word."""
    generator = np.random.default_rng(rng)
    shares, _, pantries, ways = zip(*_KITCHENS.values(), strict=True)
    rows = []
    for cuisine in generator.choice(list(_KITCHENS), size, p=np.array(shares) / 100):
        _, places, pantry, way = _KITCHENS[cuisine]
        used = mix_words({_STAPLES: 6, pantry: 3, " ".join(pantries): 2}, 10, generator).split()
        place = mix_words({places: 1}, int(generator.random() < 0.4), generator)
        dish = mix_words({"stew salad soup pie": 1}, 1, generator)
        rows.append(
            {
                "name": f"{place} {used[0]} {dish}".strip().capitalize(),
                "cuisine": str(cuisine),
                "ingredients": ", ".join(
                    f"{generator.integers(1, 30) * 10} g {item}" for item in dict.fromkeys(used)
                ),
                "instructions": mix_words(
                    {_STEPS: 12, " ".join(used): 3, way: 1, " ".join(ways): 1}, 20, generator
                ),
                "minutes": round(generator.lognormal(3.7, 0.5)),
                "calories": round(generator.normal(400, 80)),
            }
        )
    return pd.DataFrame(rows)


def write_example(folder: Path) -> None:
    """Write simulated recipes with cuisines, and some without."""
    write_table(simulate_recipes(320, rng=1), folder / "recipes.csv")
    write_table(simulate_recipes(10, rng=2).drop(columns="cuisine"), folder / "new.csv")
