"""Search MEDLINE records, pull one subtopic to the top, and suggest MeSH headings for any text.

>>> records, tree = simulate_library(rng=0)
>>> model = HeadingModel.fit(records, tree)
>>> "Asthma" in model.rank(["wheeze despite an inhaler"], k=3)[0]
True
>>> len(SearchPoint(Library(records, tree).search("children"), rng=0).labels)
5
"""

from restudy.methods.language.medline.headings import HeadingModel
from restudy.methods.language.medline.library import Library, count_by
from restudy.methods.language.medline.reader import read_mesh, read_records
from restudy.methods.language.medline.searchpoint import SearchPoint
from restudy.methods.language.medline.simulate import simulate_library, write_example
from restudy.methods.language.medline.xml_records import stream_xml

__all__ = [
    "HeadingModel",
    "Library",
    "SearchPoint",
    "count_by",
    "read_mesh",
    "read_records",
    "simulate_library",
    "stream_xml",
    "write_example",
]
