"""Cuisines by region, and the words that name a place. The grouping is our own."""

_CUISINES = {
    "African": "african moroccan ethiopian tunisian nigerian",
    "Middle Eastern": "turkish lebanese palestinian persian iranian israeli syrian egyptian",
    "South Asian": "indian pakistani nepalese bengali",
    "Southeast Asian": "thai vietnamese indonesian malaysian filipino",
    "East Asian": "chinese japanese korean",
    "North American": "american canadian cajun",
    "Latin American": "mexican brazilian peruvian cuban argentinian caribbean yucatecan",
    "Western European": "french english british irish scottish dutch belgian german swiss austrian",
    "Northern European": "swedish danish norwegian finnish scandinavian",
    "Eastern European": "russian ukrainian polish czech hungarian lithuanian slovenian",
    "Southern European": "italian spanish portuguese greek galician mediterranean",
}
REGION_OF = {cuisine: region for region, cuisines in _CUISINES.items() for cuisine in cuisines.split()}
_OTHER_PLACES = """
asian european america china japan korea india thailand vietnam mexico brazil peru france england ireland
germany russia italy spain portugal greece morocco sichuan tuscan sicilian neapolitan roman bolognese texas
"""
PLACE_WORDS = frozenset([*REGION_OF, *_OTHER_PLACES.split()])
