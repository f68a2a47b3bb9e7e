"""File short texts under a site's categories, find the misfiled, and map which categories are alike.

>>> texts = simulate_site(rng=0)
>>> tree = category_tree(Collection(texts).texts, rng=0)
>>> tree.support_of("Cats", "Dogs") > 0.9
True
"""

from restudy.methods.language.categories.filing import (
    Collection,
    file_texts,
    misfiled,
    read_site,
    second_opinions,
)
from restudy.methods.language.categories.simulate import simulate_site, write_example
from restudy.methods.language.categories.tree import CategoryTree, category_tree

__all__ = [
    "CategoryTree",
    "Collection",
    "category_tree",
    "file_texts",
    "misfiled",
    "read_site",
    "second_opinions",
    "simulate_site",
    "write_example",
]
