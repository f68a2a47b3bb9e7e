"""Learn news topics in one language, and assign them in another.

>>> desk = simulate_desk(rng=0)
>>> english, french = (desk.articles[desk.articles["language"] == name] for name in ("English", "French"))
>>> model = TopicModel.fit(english, ["concepts"], taxonomy=desk.taxonomy)
>>> list(model.assign(french).columns)
['id', 'topic', 'score', 'path']
"""

from restudy.methods.language.news.bridge import Bridge, SharedSpace
from restudy.methods.language.news.reader import read_articles, read_lexicon, read_parallel, read_taxonomy
from restudy.methods.language.news.simulate import simulate_desk, write_example
from restudy.methods.language.news.topics import TopicModel

__all__ = [
    "Bridge",
    "SharedSpace",
    "TopicModel",
    "read_articles",
    "read_lexicon",
    "read_parallel",
    "read_taxonomy",
    "simulate_desk",
    "write_example",
]
