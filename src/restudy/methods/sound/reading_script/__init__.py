"""Choose the sentences that a voice should record, after Šef's greedy cover of sound sequences.

>>> corpus = transcribe(["A cat sat.", "A cat sat on a mat.", "Quick zebras jump!"], letters)
>>> script = choose_script(Units(corpus.phones), sentences=2)
>>> corpus.text[script].tolist()
['Quick zebras jump!', 'A cat sat.']
"""

from restudy.methods.sound.reading_script.corpus import Corpus, read_corpus, transcribe
from restudy.methods.sound.reading_script.example import simulate_sentences, write_example
from restudy.methods.sound.reading_script.phones import letters, read_lexicon, slovene
from restudy.methods.sound.reading_script.planning import studio_visits, visits_needed
from restudy.methods.sound.reading_script.selection import Quotas, choose_script, quotas_for, shortest_cover
from restudy.methods.sound.reading_script.units import Units

__all__ = [
    "Corpus",
    "Quotas",
    "Units",
    "choose_script",
    "letters",
    "quotas_for",
    "read_corpus",
    "read_lexicon",
    "shortest_cover",
    "simulate_sentences",
    "slovene",
    "studio_visits",
    "transcribe",
    "visits_needed",
    "write_example",
]
