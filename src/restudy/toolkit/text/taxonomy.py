"""Topics above topics, and labels rolled up to their ancestors."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Self

from pydantic import BaseModel

from restudy.errors import InputError

MAX_DEPTH = 100


class Taxonomy(BaseModel):
    """Each topic's ancestors, and one path down to it. It can be a field of a saved model.

    >>> tree = Taxonomy.from_parents({"tennis": ["sport"], "sport": ["leisure"]})
    >>> tree.roll_up(["tennis", "tea"]), tree.path("tennis")
    (['leisure', 'sport', 'tea', 'tennis'], 'leisure > sport > tennis')
    """

    ancestors: dict[str, list[str]] = {}
    paths: dict[str, list[str]] = {}

    @classmethod
    def from_parents(cls, parents: Mapping[str, Iterable[str]]) -> Self:
        """Build it from each topic's parents. A cycle is refused, and so is a depth of over 100."""
        above = {topic: list(its) for topic, its in parents.items()}
        try:
            order = list(TopologicalSorter(above).static_order())
        except CycleError as error:
            raise InputError(f"The taxonomy runs in a circle: {' > '.join(error.args[1][:12])}.") from None
        tree = cls()
        for topic in order:
            its = above.get(topic, [])
            tree.ancestors[topic] = tree.roll_up(its)
            tree.paths[topic] = [*(tree.paths[its[0]] if its else []), topic]
            if len(tree.paths[topic]) > MAX_DEPTH:
                raise InputError(f"The taxonomy is over {MAX_DEPTH} levels deep at {topic!r}.")
        return tree

    @classmethod
    def from_positions(cls, positions: Mapping[str, str]) -> Self:
        """Build it from the topic at each dotted position, like ``C18.654``. A topic may have several."""
        tree = cls()
        for position, topic in positions.items():
            path, rest = [topic], position
            if position.count(".") >= MAX_DEPTH:
                raise InputError(f"The taxonomy is over {MAX_DEPTH} levels deep at {topic!r}.")
            while rest := rest.rpartition(".")[0]:
                path += [positions[rest]] if rest in positions else []
            tree.paths.setdefault(topic, path[::-1])
            tree.ancestors[topic] = sorted({*tree.ancestors.get(topic, ()), *path} - {topic})
        return tree

    def roll_up(self, topics: Iterable[str]) -> list[str]:
        """Return the topics and all their ancestors, each once. An unknown topic stands alone."""
        return sorted({name for topic in topics for name in (topic, *self.ancestors.get(topic, ()))})

    def path(self, topic: str) -> str:
        """Write out a path from the top down to the topic."""
        return " > ".join(self.paths.get(topic, [topic]))

    def above(self, topics: Iterable[str]) -> Self:
        """Return the part that holds these topics and their ancestors."""
        kept = [topic for topic in self.roll_up(topics) if topic in self.paths]
        return type(self)(
            ancestors={t: self.ancestors[t] for t in kept}, paths={t: self.paths[t] for t in kept}
        )
