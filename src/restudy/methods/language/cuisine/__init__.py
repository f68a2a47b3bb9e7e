"""Tell a recipe's cuisine, and find which of its parts gives the cuisine away.

>>> import pandas as pd
>>> book = Cookbook(simulate_recipes(rng=0))
>>> new = pd.DataFrame({"ingredients": ["2 tbsp soy sauce, 1 cup rice, ginger", "7 oz"]})
>>> suggest_cuisines(new, book.fit())["cuisine"].tolist()
['East Asian', '']
"""

from restudy.methods.language.cuisine.cookbook import Cookbook, compare_fields, recipe_text, suggest_cuisines
from restudy.methods.language.cuisine.reader import read_recipes, read_regions
from restudy.methods.language.cuisine.simulate import simulate_recipes, write_example

__all__ = [
    "Cookbook",
    "compare_fields",
    "read_recipes",
    "read_regions",
    "recipe_text",
    "simulate_recipes",
    "suggest_cuisines",
    "write_example",
]
