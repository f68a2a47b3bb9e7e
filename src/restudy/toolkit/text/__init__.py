"""What the chapters on language share: words, features, a classifier, search, splits and scores.

>>> model = TextClassifier().fit(["green tea", "black teas", "red wine", "white wines"], list("ttww"))
>>> model.predict(["Tea?", "a glass of wine"]).tolist()
['t', 'w']
"""

from restudy.toolkit.text.classifier import TextClassifier, TextModel
from restudy.toolkit.text.duplicates import duplicate_groups, stratified_folds
from restudy.toolkit.text.features import TextFeatures, best_columns, count_terms, unit_rows
from restudy.toolkit.text.index import Hits, SearchIndex
from restudy.toolkit.text.pretrained import embed, load_pretrained
from restudy.toolkit.text.reader import (
    JSON_SUFFIXES,
    LABEL,
    TEXT,
    optional,
    read_json,
    read_texts,
    table_of_records,
)
from restudy.toolkit.text.scores import accuracy, coverage_curve, held_out_labels, macro_f1, set_scores
from restudy.toolkit.text.simulate import mix_words
from restudy.toolkit.text.svm import fit_svms
from restudy.toolkit.text.taxonomy import Taxonomy
from restudy.toolkit.text.tokens import STOP_WORDS, plain_words, stem, words
from restudy.toolkit.text.trials import Trial, flat_map, telling_words

__all__ = [
    "JSON_SUFFIXES",
    "LABEL",
    "STOP_WORDS",
    "TEXT",
    "Hits",
    "SearchIndex",
    "Taxonomy",
    "TextClassifier",
    "TextFeatures",
    "TextModel",
    "Trial",
    "accuracy",
    "best_columns",
    "count_terms",
    "coverage_curve",
    "duplicate_groups",
    "embed",
    "fit_svms",
    "flat_map",
    "held_out_labels",
    "load_pretrained",
    "macro_f1",
    "mix_words",
    "optional",
    "plain_words",
    "read_json",
    "read_texts",
    "set_scores",
    "stem",
    "stratified_folds",
    "table_of_records",
    "telling_words",
    "unit_rows",
    "words",
]
