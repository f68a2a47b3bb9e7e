"""Track the main people and organisations of a news topic, and what links them (Relation Tracker).

>>> events = simulate_events(rng=0).about("rocket").between("2024-02-01", "2024-02-29")
>>> sorted(leaders(events, top=2, formula="mentions", strength=0)["entity"])
['Launch firm', 'Space agency']
>>> bool(links(events, ["Launch firm", "Space agency"])["events"][0] > 5)
True
"""

from restudy.methods.language.newsmakers.events import Event, Events
from restudy.methods.language.newsmakers.ranking import importance, leaders, timeline
from restudy.methods.language.newsmakers.reader import read_events
from restudy.methods.language.newsmakers.relations import concept_stream, find_topics, links, top_events
from restudy.methods.language.newsmakers.simulate import simulate_events, write_example

__all__ = [
    "Event",
    "Events",
    "concept_stream",
    "find_topics",
    "importance",
    "leaders",
    "links",
    "read_events",
    "simulate_events",
    "timeline",
    "top_events",
    "write_example",
]
